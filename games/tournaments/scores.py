"""What each entrant made at a table."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from uuid import UUID

from django.db.models import QuerySet

from games.leagues.standings.results import results_of
from games.models import Match


@dataclass(frozen=True, slots=True)
class Score:
    place: int
    total: int
    #: How many turns `total` covers. None were recorded for a result with places alone.
    turns: int


#: By entrant. Whoever the result leaves out is not here.
Scores = dict[int, Score]


def mean_total(total: int, turns: int) -> Fraction | float:
    """For sorting: someone with no totals comes after all who have one."""
    return Fraction(total, turns) if turns else math.inf


def scores_of(matches: QuerySet[Match], entrant_of: Mapping[UUID, int]) -> dict[UUID, Scores]:
    """By match, for those of `matches` that have finished."""
    results = chain.from_iterable(results_of(matches.filter(status=Match.Status.FINISHED)))
    return {
        result.id: {
            entrant_of[each.player_id]: Score(each.place, sum(each.totals), each.turns)
            for each in result.placings
            if each.player_id in entrant_of
        }
        for result in results
    }
