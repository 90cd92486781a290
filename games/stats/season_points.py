"""What a place is worth, by the season that it was won in."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction

from games.models import League, Season
from games.models.season import usual_points
from players.core.db.retries import give_back_the_connection

#: Points are added up in whole parts, so that equal sums are equal. A place that up to twenty
#: share comes out even in them, and so does a hundredth.
PARTS = math.lcm(*range(1, 21), 100)


def points_for(places: Sequence[int], by_place: Sequence[int]) -> list[Fraction]:
    """Whatever the table's size. Those who share a place split the places that they cover."""
    return [
        Fraction(sum(by_place[place - 1 : place - 1 + places.count(place)]), places.count(place))
        for place in places
    ]


@dataclass(frozen=True)
class Term:
    """A season as scoring sees it."""

    name: str
    start: datetime
    end: datetime
    points: tuple[int, ...]
    slug: str = ""


@dataclass(frozen=True)
class Calendar:
    """A match earns the points of the season that it was played in, in every table."""

    terms: tuple[Term, ...]

    @classmethod
    def of(cls, league: League) -> "Calendar":
        return cls.of_seasons(league.seasons.all())

    @classmethod
    def of_seasons(cls, seasons: Iterable[Season]) -> "Calendar":
        return cls(tuple(Term(s.name, *s.span, tuple(s.points), s.slug) for s in seasons))

    def term_at(self, moment: datetime) -> Term | None:
        return next((term for term in self.terms if term.start <= moment < term.end), None)

    def season_at(self, moment: datetime | None) -> str | None:
        """Its slug."""
        term = moment and self.term_at(moment)
        return term.slug if term else None

    def points(self, moment: datetime, places: Sequence[int]) -> list[Fraction]:
        term = self.term_at(moment)
        return points_for(places, term.points if term else usual_points())

    def for_a_win(self, moment: datetime) -> int:
        return int(self.points(moment, [1])[0])


class Calendars(dict[int | None, Calendar]):
    """By league, each read when it is first needed. A casual match has no seasons."""

    def __missing__(self, league_id: int | None) -> Calendar:
        seasons = Season.objects.filter(league=league_id).select_related("league")
        self[league_id] = Calendar.of_seasons(seasons if league_id else ())
        give_back_the_connection()
        return self[league_id]
