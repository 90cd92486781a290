"""A league's tally, worked out once for each change and kept as its standings are."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from msgspec.msgpack import Decoder

from games.leagues.standings.cache import cached, lease
from games.leagues.standings.memo import Memos
from games.leagues.standings.results import ORDER_OF_PLAY, in_order_of_play
from games.leagues.standings.revisions import is_rewritten, late_reviews, version_of
from games.leagues.standings.scope import Scope
from games.leagues.statistics.coverage import Coverage
from games.leagues.statistics.tally import NO_SEASONS, Tally
from games.stats.threes.logged_matches import (
    LoggedMatch,
    awaiting_review,
    logged_matches,
    review_now,
)
from players.core.api.pages import after
from players.core.db import prepared
from players.core.pauses import with_pauses

#: Raise it whenever `Tally`, or the way in which it is added up, changes.
FORMAT = 1
#: No trigger notes a friendly, so a tournament of them is known by a digest of its seats.
FRIENDLIES = """
    SELECT sum(hashtextextended((m.id, m.played_at, m.version, s.number, s.player_id, EXISTS (
        SELECT FROM games_seatreview WHERE seat_id = s.id
    ))::text, 0))::text
    FROM games_match m JOIN games_seat s ON s.match_id = m.id
    WHERE m.tournament_id = %s AND m.status = 'finished' AND NOT m.voided
"""

_decode = Decoder(Tally).decode
#: Apart, so that a run of new windows cannot push out the tallies that everybody reads.
TALLIES, WINDOWS = Memos[Tally](kept=6), Memos[Tally](kept=3)


class TallyVersion(NamedTuple):
    """While it stays the same, so does the tally."""

    revision: int
    revised_at: str | None
    friendlies: str | None


def tally_version(coverage: Coverage) -> TallyVersion:
    revision, revised_at, _ = version_of(coverage.league.id)
    friendlies = None
    if coverage.tournament and coverage.has_friendlies:
        [(friendlies,)] = prepared.rows(FRIENDLIES, [coverage.tournament.id])
    return TallyVersion(revision, revised_at, friendlies)


def key_of(coverage: Coverage) -> tuple[object, ...]:
    """The same for any two that cover the same matches."""
    span, chosen = coverage.span, (coverage.tournament, coverage.variant)
    ends = [end and end.timestamp() for end in (span.since, span.until)]
    return coverage.league.id, *ends, *(each and each.id for each in chosen)


def tally_of(coverage: Coverage) -> Tally:
    """It is shared, so leave it as it is."""

    def make(version: TallyVersion) -> Tally:
        if _review_what_is_due(coverage):
            version = tally_version(coverage)
        return cached(AddingTally(coverage, version.friendlies), version.revision)

    memos = WINDOWS if coverage.is_narrowed else TALLIES
    return memos.get(key_of(coverage), lambda: tally_version(coverage), make)


@dataclass(frozen=True)
class AddingTally:
    coverage: Coverage
    friendlies: str | None

    @cached_property
    def scope(self) -> Scope:
        coverage = self.coverage
        return Scope(coverage.league.id, coverage.span, coverage.is_narrowed, NO_SEASONS, False)

    @cached_property
    def key(self) -> str:
        depends_on = ("statistics", FORMAT, self.scope.key, key_of(self.coverage), self.friendlies)
        return hashlib.sha256(repr(depends_on).encode()).hexdigest()[:32]

    def empty(self) -> Tally:
        return Tally()

    def decode(self, stored: bytes) -> Tally:
        return _decode(stored)

    def resume(self, settled: Tally, kept_at: int, revision: int) -> bool:
        """A late review can move a record, so unlike in the standings it calls for a replay."""
        if (last := settled.totals.last) is None or is_rewritten(self.scope, last, kept_at):
            return False
        return not late_reviews(self.scope, last, kept_at, revision)

    def results_missing_from(self, total: Tally, revision: int) -> Iterator[LoggedMatch]:
        matches = self.coverage.matches()
        if last := total.totals.last:
            matches = matches.filter(after(ORDER_OF_PLAY, last))
        return logged_matches(in_order_of_play(matches))

    def add(self, total: Tally, result: LoggedMatch) -> None:
        total.add(result)


def _review_what_is_due(coverage: Coverage) -> bool:
    """So that luck is never missing, even with no job process. It says whether any was due."""
    if not awaiting_review(coverage.matches()):
        return False
    with lease(coverage.league.id, "reviews") as renew:
        for match_id in with_pauses(awaiting_review(coverage.matches())):
            review_now(match_id)
            renew()
    return True
