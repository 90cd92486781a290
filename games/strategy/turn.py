"""The best way to play one turn, given what each result is worth: backward from the last die.

Many turns are solved at once, one to a column.
"""

from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.rules.threes.state import DICE
from games.strategy.spots import FIRST_SPOT, MOON, RESULTS, SPOTS, START, TurnRules

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# A spot's number rides in the last bits of its worth, so that one `maximum` finds both the best
# worth and the keep that has it. It saves a slow `argmax`, and moves a chance by about 1e-14.
SPOT_BITS = 127
NUMBERS = np.arange(SPOTS)[:, None]


class Throws(NamedTuple):
    """Every throw of some number of dice. Those with the most keeps come first."""

    #: The spots from which that many dice are thrown.
    spots: slice
    likelihood: Floats
    #: `keeps[n][throw, spot]` is where the throw's nth keep leads. Later arrays are shorter.
    keeps: tuple[Ints, ...]


class Plan(NamedTuple):
    #: By spot and column, with best play from there.
    worth: Floats
    throws: tuple[Throws, ...]
    #: For each of `throws`, by throw, spot and column: where the best keep leads.
    best: tuple[NDArray[np.uint8], ...]

    def results(self) -> Floats:
        """By result and column, how likely the turn is to end there."""
        columns = self.worth.shape[1]
        reached = np.zeros((columns, SPOTS))
        reached[:, START] = 1
        offsets = np.arange(columns) * SPOTS
        for throws, best in zip(self.throws[::-1], self.best[::-1], strict=True):
            here = np.ascontiguousarray(reached.T[throws.spots])
            flow = np.multiply.outer(throws.likelihood, here.ravel())
            arrivals = np.bincount((best + offsets).ravel(), flow.ravel(), reached.size)
            reached += arrivals.reshape(reached.shape)
        return reached.T[:RESULTS]

    def expect(self, by_result: Floats) -> Floats:
        """By spot, the mean of each column of `by_result` when the plan's only turn is played."""
        means = np.empty((SPOTS, by_result.shape[1]))
        means[:RESULTS] = by_result
        for throws, best in zip(self.throws, self.best, strict=True):
            means[throws.spots] = _mean(throws, means.take(best[:, :, 0], axis=0))
        return means


def plan(rules: TurnRules, by_result: Floats) -> Plan:
    worth = np.empty((SPOTS, by_result.shape[1]))
    worth[:RESULTS] = by_result
    all_throws = _throws_of_a_turn(rules, _lower_is_better(by_result))
    best: list[NDArray[np.uint8]] = []
    for throws in all_throws:
        known = slice(throws.spots.start)
        labelled = (worth[known].view(np.int64) & ~SPOT_BITS | NUMBERS[known]).view(np.float64)
        top = labelled.take(throws.keeps[0], axis=0)
        for keep in throws.keeps[1:]:
            np.maximum(top[: len(keep)], labelled.take(keep, axis=0), out=top[: len(keep)])
        worth[throws.spots] = _mean(throws, top)
        best.append(top.view(np.int64).astype(np.uint8) & np.uint8(SPOT_BITS))
    return Plan(worth, all_throws, tuple(best))


def _mean(throws: Throws, by_throw: Floats) -> Floats:
    # Unlike a matrix product, einsum starts no threads, which a busy server has no cores for.
    return np.asarray(np.einsum("t,tsc->sc", throws.likelihood, by_throw))


def _lower_is_better(by_result: Floats) -> bool:
    """A lower total is nearly always better. But a seat may gain by a tie that is replayed."""
    return bool((by_result[:-1] >= by_result[1:]).all())


@lru_cache(maxsize=16)
def _throws_of_a_turn(rules: TurnRules, lowest_only: bool) -> tuple[Throws, ...]:
    """For one die up to five. `lowest_only` keeps only the lowest dice, or 6s towards a moon."""
    return tuple(_throws(rules, dice, lowest_only) for dice in range(1, DICE + 1))


def _throws(rules: TurnRules, dice: int, lowest_only: bool) -> Throws:
    faces, likelihood = _distinct_throws(dice)
    values = np.sort(np.where(faces == rules.zero_face, 0, faces), axis=1)
    picks = np.arange(1, 2**dice)[:, None] >> np.arange(dice) & 1
    counts, sums = picks.sum(axis=1), values @ picks.T

    allowed = np.ones(sums.shape, dtype=bool)
    if rules.must_keep_zeros:
        allowed &= (values == 0) @ (1 - picks.T) == 0
    if lowest_only:
        lowest = sums == values.cumsum(axis=1)[:, counts - 1]
        allowed &= lowest | ((sums == 6 * counts) & (rules.five_sixes == "any"))

    leads_to = np.zeros((len(faces), SPOTS), dtype=bool)
    throw, pick = allowed.nonzero()
    leads_to[throw, np.array(FIRST_SPOT)[dice - counts[pick]] + sums[throw, pick]] = True
    choices = leads_to.sum(axis=1)
    order = np.argsort(-choices, kind="stable")
    targets = np.argsort(~leads_to[order], axis=1, kind="stable")

    so_far = np.arange(6 * (DICE - dice) + 1)
    keeps = tuple(targets[: (choices > n).sum(), n, None] + so_far for n in range(choices.max()))
    if rules.allows_moon(dice):
        for keep in keeps:
            keep[keep == rules.five_sixes_spot] = MOON
    return Throws(slice(FIRST_SPOT[dice], FIRST_SPOT[dice] + len(so_far)), likelihood[order], keeps)


@cache
def _distinct_throws(dice: int) -> tuple[Ints, Floats]:
    throws = list(combinations_with_replacement(range(1, 7), dice))
    repeats = [prod(factorial(throw.count(face)) for face in set(throw)) for throw in throws]
    return np.array(throws), factorial(dice) / np.array(repeats) / 6**dice
