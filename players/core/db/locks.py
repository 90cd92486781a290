"""The lock on an account's row. It comes after any league's lock, and before any match's."""

from collections.abc import Collection
from uuid import UUID

from players.core.db import prepared
from players.core.problems import Unauthenticated

LOCK_PLAYERS = """
    SELECT id, erased_at IS NOT NULL FROM players_player WHERE id = ANY(%s::uuid[])
    ORDER BY id FOR NO KEY UPDATE
"""


def lock_account(player_id: UUID, others: Collection[UUID] = ()) -> None:
    """Until this transaction ends, no other erases these players, seats them, or adds a match,
    guest or token to them.

    Without it, requests that each counted one below a limit would all add one, and a player could
    be seated just after their erasure had emptied their seats.
    """
    if player_id in lock_players([player_id, *others]):
        raise Unauthenticated("This account has just been erased. POST /players makes another.")


def lock_players(ids: Collection[UUID]) -> set[UUID]:
    """Those of them who have been erased."""
    return {id for id, erased in prepared.rows(LOCK_PLAYERS, [list(ids)]) if erased}
