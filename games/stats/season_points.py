"""What a place is worth, by the season that it was won in."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from games.models import League, Season
from games.models.season import usual_points
from players.core.db.retries import give_back_the_connection

#: Points are added up in whole parts, so that equal sums are equal. A place that up to twenty
#: share comes out even in them, and so does a hundredth.
PARTS = math.lcm(*range(1, 21), 100)


def parts_for(places: Sequence[int], by_place: Sequence[int]) -> list[int]:
    """Whatever the table's size. Those who share a place split the places that they cover."""
    shared = zip(places, map(places.count, places), strict=True)
    return [sum(by_place[place - 1 : place - 1 + n]) * PARTS // n for place, n in shared]


@lru_cache(maxsize=256)
def _points_for(places: tuple[int, ...], by_place: tuple[int, ...]) -> tuple[float, ...]:
    return tuple(round(each / PARTS, 2) for each in parts_for(places, by_place))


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
        for term in self.terms:
            if term.start <= moment < term.end:
                return term
        return None

    def season_at(self, moment: datetime | None) -> str | None:
        """Its slug."""
        term = moment and self.term_at(moment)
        return term.slug if term else None

    def parts(self, moment: datetime, places: Sequence[int]) -> list[int]:
        return parts_for(places, self._by_place(moment))

    def points(self, moment: datetime, places: Sequence[int]) -> list[float]:
        """As they are shown."""
        return list(_points_for(tuple(places), self._by_place(moment)))

    def for_a_win(self, moment: datetime) -> int:
        return self.parts(moment, [1])[0] // PARTS

    def _by_place(self, moment: datetime) -> tuple[int, ...]:
        return term.points if (term := self.term_at(moment)) else tuple(usual_points())


class Calendars(dict[int | None, Calendar]):
    """By league, each read when it is first needed. A casual match has no seasons."""

    def __missing__(self, league_id: int | None) -> Calendar:
        seasons = Season.objects.filter(league=league_id).select_related("league")
        self[league_id] = Calendar.of_seasons(seasons if league_id else ())
        give_back_the_connection()
        return self[league_id]
