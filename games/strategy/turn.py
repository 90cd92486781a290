"""The best way to play one turn, given what each result is worth: backward from the last die.

Many turns are solved at once, one to a column.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.strategy.spots import RESULTS, SPOTS, START, TurnRules
from games.strategy.throws import Floats, Throws, throws_of_a_turn

# A spot's number rides in the last bits of its worth, so that one `maximum` finds both the best
# worth and the keep that has it. It saves a slow `argmax`, and moves a chance by about 1e-14.
SPOT_BITS = 127
NUMBERS = np.arange(SPOTS)[:, None]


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
    all_throws = throws_of_a_turn(rules, _lower_is_better(by_result))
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
    """It nearly always is. But when ties are replayed, a seat may gain by making one likelier."""
    return bool((by_result[:-1] >= by_result[1:]).all())
