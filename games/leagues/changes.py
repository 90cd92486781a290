"""The one way to change a league: lock it, check who is acting, log it, and tell its readers."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from django.db.models import Model

from games.leagues.access import Actor, Power, check_may
from games.matches.store.league_changes import append_changes
from games.matches.store.row_lock import league_transaction
from games.models import Correction
from games.models.correction import LONGEST_REASON
from players.core.problems import Invalid
from players.names import is_plain_text

ChangeType = Literal["result", "voided", "restored", "adjusted", "members", "settings"]


@dataclass(frozen=True)
class LeagueEdit:
    """A league that this transaction has locked, and who is changing it."""

    league_id: int
    actor: Actor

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
    ) -> None:
        """Append to the league's changes, which its streams, tournaments and webhooks follow."""
        append_changes(self.league_id, type, match_ids, tournament_id)


@contextmanager
def changing(league_id: int, by: Actor, power: Power | None = Power.MANAGE) -> Iterator[LeagueEdit]:
    """With no `power`, the right to act comes from a code, which the caller checks.

    The league is locked first, then any accounts, then any matches. The actor is checked under
    the lock, so nothing of theirs gets in after their removal. It is checked before, too, so that
    nobody without the right can keep the league waiting.
    """
    if power:
        check_may(by, power, league_id)
    with league_transaction(league_id):
        if power:
            check_may(by, power, league_id)
        yield LeagueEdit(league_id, by)


def checked_reason(reason: str, required: bool = False) -> str:
    reason = " ".join("".join(c if is_plain_text(c) else " " for c in reason).split())
    if required and not reason:
        raise Invalid.at("reason", detail="Say why, for the league's log.")
    if len(reason) > LONGEST_REASON:
        raise Invalid.at("reason", detail=f"Keep it to {LONGEST_REASON} characters.")
    return reason
