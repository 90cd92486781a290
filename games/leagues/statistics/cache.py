"""A league's tally, worked out once for each change and kept as its standings are."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.msgpack import decode

from games.leagues.filters import Filter
from games.leagues.standings.cache import cached, lease
from games.leagues.standings.memo import Memos
from games.leagues.standings.results import in_order_of_play, played_after
from games.leagues.standings.revisions import (
    is_rewritten,
    late_reviews,
    version_of,
)
from games.leagues.standings.skills import RATED_BY
from games.leagues.statistics.tally import Tally
from games.models import League
from games.stats.threes.logged_matches import (
    LoggedMatch,
    awaiting_review,
    logged_matches,
    review_now,
)
from players.core.pauses import with_pauses

#: Raise it whenever `Tally`, or the way in which it is added up, changes.
FORMAT = 4

#: Apart, so that a run of custom filters cannot push out the tallies that everybody reads.
TALLIES, CUSTOM_TALLIES = Memos[Tally](kept=6), Memos[Tally](kept=3)


class TallyVersion(NamedTuple):
    """While it stays the same, so does the tally."""

    revision: int
    revised_at: str | None


def tally_version(league: League, filter: Filter) -> TallyVersion:
    revision, revised_at, _ = version_of(league.id)
    return TallyVersion(revision, revised_at)


def tally_of(league: League, filter: Filter) -> Tally:
    """The tally is shared, so leave it as it is."""

    def make(version: TallyVersion) -> Tally:
        if _review_what_is_due(league, filter):
            version = tally_version(league, filter)
        return cached(TallyAccumulator(league.id, filter), version.revision)

    memos = CUSTOM_TALLIES if filter.is_custom else TALLIES
    return memos.get((league.id, filter.key), lambda: tally_version(league, filter), make)


@dataclass(frozen=True)
class TallyAccumulator:
    league_id: int
    filter: Filter

    @property
    def depends_on(self) -> tuple[object, ...]:
        return "statistics", FORMAT, RATED_BY

    def empty(self) -> Tally:
        return Tally()

    def decode(self, stored: bytes) -> Tally:
        return decode(stored, type=Tally)

    def resume(self, settled: Tally, kept_at: int, revision: int) -> bool:
        """A late review can move a record, so unlike in the standings it calls for a replay."""
        last = settled.totals.last
        if last is None or is_rewritten(self.league_id, self.filter, last, kept_at):
            return False
        return not late_reviews(self.league_id, self.filter, last, kept_at, revision)

    def results_missing_from(self, total: Tally, revision: int) -> Iterator[LoggedMatch]:
        matches = played_after(total.totals.last, self.filter.counted(self.league_id))
        return logged_matches(in_order_of_play(matches), with_keeps=False)

    def add(self, total: Tally, result: LoggedMatch) -> None:
        total.add(result)


def _review_what_is_due(league: League, filter: Filter) -> bool:
    """So that luck is never missing, even with no job process. It says whether any was due."""
    if not awaiting_review(filter.counted(league.id)):
        return False
    with lease(league.id, "reviews") as renew:
        for match_id in with_pauses(awaiting_review(filter.counted(league.id))):
            review_now(match_id)
            renew()
    return True
