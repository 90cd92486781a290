"""What a place is worth."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction

from games.models import League
from games.models.season import usual_points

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


@dataclass(frozen=True)
class Calendar:
    """A match earns the points of the season that it was played in, in every table."""

    terms: tuple[Term, ...]

    @classmethod
    def of(cls, league: League) -> "Calendar":
        seasons = league.seasons.all()
        return cls(tuple(Term(each.name, *each.span, tuple(each.points)) for each in seasons))

    def term_at(self, moment: datetime) -> Term | None:
        return next((term for term in self.terms if term.start <= moment < term.end), None)

    def points(self, moment: datetime, places: Sequence[int]) -> list[Fraction]:
        term = self.term_at(moment)
        return points_for(places, term.points if term else usual_points())
