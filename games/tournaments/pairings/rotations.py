"""Schedules in which each round is another with everyone moved on one place round a ring.

Only the first round of each cycle has to be searched for, which finds schedules that a search of
the whole does not. Two pairs that the moving on turns into one another are of a kind, and there
is no repeat so long as the first rounds have no two pairs of a kind.
"""

from dataclasses import dataclass
from functools import cached_property
from math import comb

import numpy as np
from numpy.random import Generator

from games.tournaments.pairings.room import Ints
from players.core.pauses import with_pauses

#: How many swaps a step weighs.
MOST_WEIGHED = 160


@dataclass(frozen=True)
class Rotation:
    people: int
    #: How many stand in each ring. Those who are left over stay put.
    period: int
    first_rounds: int

    @cached_property
    def moved_on(self) -> Ints:
        """By how many places, and by person."""
        person, places = np.arange(self.people), np.arange(self.period)[:, None]
        in_a_ring = person < self.people - self.people % self.period
        ahead = person - person % self.period + (person + places) % self.period
        return np.where(in_a_ring, ahead, person)

    @cached_property
    def kinds(self) -> tuple[Ints, Ints]:
        """Each pair's kind, and for each kind 1 if its pairs would meet twice in one cycle."""
        one, other = self.moved_on[:, :, None], self.moved_on[:, None, :]
        least = (np.minimum(one, other) * self.people + np.maximum(one, other)).min(0)
        _, kind, pairs = np.unique(least.ravel(), return_inverse=True, return_counts=True)
        return kind.reshape(least.shape), (pairs < 2 * self.period).astype(np.int64)


def rotations_for(people: int, width: int, rounds: int) -> list[Rotation]:
    """Those that have room for no repeat, the likeliest to be found first."""
    tightness = {}
    for period in range(3, people):
        rotation = Rotation(people, period, -(-rounds // period))
        rings, fixed = divmod(people, period)
        kinds = rings * ((period - 1) // 2) + comb(rings, 2) * period + rings * fixed
        needed = rotation.first_rounds * people * (width - 1) // 2
        fixed_fit = fixed <= people // width and rotation.first_rounds * (width - 1) <= rings
        if needed <= kinds and (fixed_fit or not fixed):
            tightness[rotation] = needed * (needed / kinds) ** 3
    return sorted(tightness, key=tightness.__getitem__)


def search_rotation(rotation: Rotation, width: int, steps: int, rng: Generator) -> Ints:
    """The rounds of the best that a tabu search finds."""
    kind, spent = rotation.kinds
    people, kinds = rotation.people, len(spent)
    seats = np.concatenate([rng.permutation(people) for _ in range(rotation.first_rounds)])
    place = np.arange(len(seats))
    beside = (place - place % width)[:, None] + (place[:, None] + np.arange(1, width)) % width
    best, fewest, resting_until = seats.copy(), np.inf, np.zeros(len(seats), np.int64)
    for step in with_pauses(range(1, steps + 1)):
        company = seats[beside]
        pairs = kind[seats[:, None], company]
        used = np.bincount(pairs.ravel(), minlength=kinds) // 2 + spent
        covered = np.count_nonzero(used)
        if (clashes := used.sum() - covered) < fewest:
            best, fewest = seats.copy(), clashes
        if not clashes:
            break
        one = rng.choice(np.flatnonzero((used[pairs] > 1).any(1)), MOST_WEIGHED)
        other = (
            one
            - one % people
            + (one - one % width + rng.integers(width, people, len(one))) % people
        )
        row = np.arange(len(one))[:, None] * kinds
        lost = np.hstack([pairs[one], pairs[other]]) + row
        won = (
            np.hstack(
                [kind[seats[one, None], company[other]], kind[seats[other, None], company[one]]]
            )
            + row
        )
        size = len(one) * kinds
        change = np.bincount(won.ravel(), minlength=size) - np.bincount(
            lost.ravel(), minlength=size
        )
        gain = np.count_nonzero(change.reshape(-1, kinds) + used, axis=1) - covered
        resting = (resting_until[one] > step) | (resting_until[other] > step)
        chosen = np.where(resting & (clashes - gain >= fewest), -kinds, gain).argmax()
        two = np.array([one[chosen], other[chosen]])
        seats[two] = seats[two[::-1]]
        resting_until[two] = step + 2 + rng.integers(2)
    cycles = rotation.moved_on[:, best.reshape(rotation.first_rounds, -1, width)]
    return cycles.reshape(-1, people // width, width)
