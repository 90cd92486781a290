"""Which results a table covers, and how they are scored."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import openskill

from games.leagues.standings.results import ORDER_OF_PLAY, PlaceInOrder, Result, results_of
from games.leagues.standings.window import ALL_TIME, Window
from games.models import League, Match, Season
from games.stats.season_points import Calendar
from players.core.api.pages import after
from players.core.pauses import with_pauses

#: Raise it whenever `Totals`, or the way in which they are added up, changes.
FORMAT = 1


@dataclass(frozen=True)
class Scope:
    league_id: int
    span: Window
    #: Whether a reader chose the span, which is then not a season's or all time.
    is_window: bool
    calendar: Calendar
    with_history: bool

    @classmethod
    def of(
        cls,
        league: League,
        season: Season | None,
        window: Window = ALL_TIME,
        with_history: bool = False,
    ) -> "Scope":
        span = window.within(season)
        terms = (term for term in Calendar.of(league).terms if span.overlaps(term.start, term.end))
        return cls(league.id, span, window != ALL_TIME, Calendar(tuple(terms)), with_history)

    @cached_property
    def key(self) -> str:
        """Of everything that the totals depend on, but for the results themselves."""
        ends = [end and end.timestamp() for end in (self.span.since, self.span.until)]
        terms = [(t.start.timestamp(), t.end.timestamp(), t.points) for t in self.calendar.terms]
        depends_on = (FORMAT, openskill.__version__, ends, terms, self.with_history)
        return hashlib.sha256(repr(depends_on).encode()).hexdigest()[:32]

    def results_after(self, last: PlaceInOrder | None, revision: int) -> Iterator[Result]:
        counted = Match.objects.counted().filter(league=self.league_id, ranked=True)
        matches = self.span.narrow(counted.exclude(played_at=None))
        if last:
            matches = matches.filter(after(ORDER_OF_PLAY, last))
        return with_pauses(chain.from_iterable(results_of(matches, self.league_id, revision)))
