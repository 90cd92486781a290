"""What one turn can be made to give, with no opponents in view."""

from functools import cache

import numpy as np

from games.rules.threes.options import ThreesRules
from games.rules.threes.state import DICE
from games.rules.value import Value
from games.strategy.spots import FIRST_SPOT, MOON, RESULTS, START, TurnRules, result_of
from games.strategy.turn import Plan, plan


class Odds(Value, frozen=True):
    """The odds of one turn of Threes.

    `best_mean_total` is the least mean total that any way of playing has, and `best_mean_by_dice`
    the same for one to five dice left to throw. `at_most[t]` is the best chance of a total of t or
    less, for a player who aims at nothing else. `best_spread[t]` is how often the play that has the
    least mean total ends on t.
    """

    best_mean_total: float
    best_mean_by_dice: tuple[float, ...]
    at_most: tuple[float, ...]
    best_spread: tuple[float, ...] = ()


def odds(rules: ThreesRules) -> Odds:
    """Five 6s count at face value here, whatever the rules make of them."""
    return _odds(TurnRules(rules.zero_face, rules.must_keep_zeros, "off"))


def mean_totals(rules: ThreesRules) -> tuple[float, ...]:
    """By spot, the least mean total. Only where totals are added up does a moon count as 0."""
    return _mean_totals(TurnRules.of(rules), rules.scoring == "total")


@cache
def _odds(rules: TurnRules) -> Odds:
    means = _mean_totals(rules, False)
    within = np.arange(RESULTS)[:, None] <= np.arange(1, RESULTS)
    at_most = plan(rules, within.astype(float)).worth[START]
    spread = _for_the_least_total(rules, False).results()[result_of(0) :, 0]
    return Odds(
        best_mean_total=round(means[START], 12),
        best_mean_by_dice=tuple(round(means[FIRST_SPOT[n + 1]], 12) for n in range(DICE)),
        at_most=tuple(at_most.round(12).tolist()),
        best_spread=tuple(spread.round(12).tolist()),
    )


@cache
def _mean_totals(rules: TurnRules, moon_is_free: bool) -> tuple[float, ...]:
    return tuple((-_for_the_least_total(rules, moon_is_free).worth[:, 0]).tolist())


def _for_the_least_total(rules: TurnRules, moon_is_free: bool) -> Plan:
    totals = np.arange(-1.0, RESULTS - 1)
    totals[MOON] = 0 if moon_is_free else totals[rules.five_sixes_spot]
    return plan(rules, -totals[:, None])
