"""The standings cache: their slow part, done once for each revision of a league.

It holds numbers by player id and no names, so a rename or an erasure leaves it good.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from itertools import chain
from uuid import UUID

from django.db.models import QuerySet

from games.leagues.seasons import matches_of
from games.leagues.standings.points import Calendar
from games.leagues.standings.ratings import Ratings
from games.leagues.standings.records import Record, records_from
from games.leagues.standings.results import Result, results_of
from games.models import League, Match, Season, Seat
from games.reviews.form import Form, form_by
from games.strategy.pausing import with_pauses

#: How many of each a process keeps. A history grows with the matches, a table with the members.
TABLES_KEPT, HISTORIES_KEPT = 64, 4

History = dict[UUID, list[tuple[datetime, float]]]


@dataclass(frozen=True)
class Scope:
    """Everything that the totals depend on, and so the key that they are kept under."""

    league_id: int
    revision: int
    span: tuple[datetime, datetime] | None
    calendar: Calendar
    matches: QuerySet[Match] = field(compare=False)

    @classmethod
    def of(cls, league: League, season: Season | None) -> "Scope":
        revision = League.objects.values_list("revision", flat=True).get(id=league.id)
        counted = matches_of(league, season) & Match.objects.counted().filter(ranked=True)
        span = season.span if season else None
        return cls(league.id, revision, span, Calendar.of(league), counted)

    def results(self) -> Iterator[Result]:
        return with_pauses(chain.from_iterable(results_of(self.matches)))


@dataclass(frozen=True)
class Totals:
    records: dict[UUID, Record]
    forms: dict[UUID, Form]


@lru_cache(maxsize=TABLES_KEPT)
def cached_totals(scope: Scope) -> Totals:
    records = records_from(scope.results(), scope.calendar)
    return Totals(records, form_by("player", Seat.objects.filter(match__in=scope.matches)))


@lru_cache(maxsize=HISTORIES_KEPT)
def trace_ratings(scope: Scope) -> History:
    history: History = defaultdict(list)
    ratings = Ratings()
    for result in scope.results():
        ratings.add(result)
        for placing in result.placings:
            history[placing.player_id].append((result.played_at, ratings.of(placing.player_id)))
    return dict(history)
