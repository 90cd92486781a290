"""The one way to change a league: lock it, check who is acting, log it, and tell its readers."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from django.db.models import Model

from games.leagues.access import Actor, Power, check_may
from games.matches.store.league_changes import LOCK_LEAGUE, Moved, append_under_lock
from games.matches.store.row_lock import league_transaction
from games.models import Correction
from games.models.correction import LONGEST_REASON
from players.core.db import prepared
from players.core.problems import Busy, Invalid
from players.names import is_plain_text

ChangeType = Literal["result", "voided", "restored", "adjusted", "members", "settings"]
TRIES_FOR_THE_LOCK, PAUSE_SECONDS = 50, 0.02


@dataclass(frozen=True)
class LockedLeague:
    """A league that this transaction has locked, and who is changing it."""

    league_id: int
    actor: Actor
    #: What the actor has been found to have, under the lock.
    power: Power | None

    def log(
        self, kind: Correction.Kind, reason: str = "", note: str = "", **about: Model | None
    ) -> Correction:
        return Correction.objects.create(
            league_id=self.league_id,
            kind=kind,
            by=self.actor.name,
            by_player_id=self.actor.player_id,
            reason=checked_reason(reason),
            note=note,
            **about,
        )

    def announce(
        self,
        type: ChangeType,
        match_ids: Sequence[UUID | None] = (None,),
        tournament_id: UUID | None = None,
        moved: Moved | None = None,
    ) -> None:
        """Append to the league's changes, which its caches, streams and webhooks follow."""
        append_under_lock(self.league_id, type, match_ids, tournament_id, moved)


_held: ContextVar[LockedLeague | None] = ContextVar("held", default=None)


@contextmanager
def changing(
    league_id: int, by: Actor, power: Power | None = Power.MANAGE
) -> Iterator[LockedLeague]:
    """With no `power`, the right to act comes from a code, which the caller checks.

    The league is locked first, then any accounts, then any matches. The actor is checked under
    the lock, so nothing of theirs gets in after their removal. It is checked before, too, so that
    nobody without the right can keep the league waiting. A service that another calls for the same
    actor shares that one's transaction, and has no savepoint.
    """
    held = _held.get()
    if (
        held
        and (held.league_id, held.actor) == (league_id, by)
        and (held.power or 0) >= (power or 0)
    ):
        yield held
        return
    if power:
        check_may(by, power, league_id)
    with league_transaction(league_id):
        if power:
            check_may(by, power, league_id)
        outer = _held.set(locked := LockedLeague(league_id, by, power))
        try:
            yield locked
        finally:
            _held.reset(outer)


def lock_after_writing(league_id: int) -> None:
    """Whoever holds the lock may be waiting for this transaction's rows, so it does not queue."""
    for _ in range(TRIES_FOR_THE_LOCK):
        if prepared.rows(f"{LOCK_LEAGUE} SKIP LOCKED", [league_id]):
            return
        time.sleep(PAUSE_SECONDS)
    raise Busy("This league is busy. Try again in a moment.")


def checked_reason(reason: str, required: bool = False) -> str:
    reason = " ".join("".join(c if is_plain_text(c) else " " for c in reason).split())
    if required and not reason:
        raise Invalid.at("reason", detail="Say why, for the league's log.")
    if len(reason) > LONGEST_REASON:
        raise Invalid.at("reason", detail=f"Keep it to {LONGEST_REASON} characters.")
    return reason
