"""The lock on a league's row, and the list of its changes that is appended under it.

Locks are always taken in one order, so that nothing deadlocks: leagues, accounts, matches.
"""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games import followers
from players.core.db import prepared

LOCK_LEAGUE = "SELECT FROM games_league WHERE id = %s FOR NO KEY UPDATE"


def lock_league(league_id: int) -> None:
    """Until the transaction ends, nobody else changes its members, its seats or its results.

    The last move of each of its matches waits for this, so hold it briefly.
    """
    prepared.rows(LOCK_LEAGUE, [league_id])


#: A notice holds the league's id.
LEAGUE_CHANNEL = "trey_leagues"

APPEND = f"""
    WITH revised AS (
        UPDATE games_league SET revision = revision + 1 WHERE id = %(league)s
    ), appended AS (
        INSERT INTO games_leaguechange (league_id, number, type, at, match_id, tournament)
        SELECT %(league)s, n + (
            SELECT coalesce(max(number), 0) FROM games_leaguechange WHERE league_id = %(league)s
        ), %(type)s, %(at)s, match_id, %(tournament)s::uuid
        FROM unnest(%(matches)s::uuid[]) WITH ORDINALITY about (match_id, n)
    )
    SELECT pg_notify('{LEAGUE_CHANNEL}', %(notice)s)
"""


@transaction.atomic(savepoint=False)
def append_changes(
    league_id: int,
    type: str,
    match_ids: Sequence[UUID | None] = (None,),
    tournament_id: UUID | None = None,
) -> None:
    """One for each of `match_ids`. The league's revision rises by one for them all."""
    lock_league(league_id)
    append_under_lock(league_id, type, match_ids, tournament_id)


def append_under_lock(
    league_id: int, type: str, match_ids: Sequence[UUID | None], tournament_id: UUID | None
) -> None:
    about = {"type": str(type), "matches": list(match_ids), "tournament": tournament_id}
    prepared.rows(
        APPEND, {"league": league_id, "notice": str(league_id), "at": timezone.now(), **about}
    )
    followers.league_changed(league_id, str(type), match_ids, tournament_id)
