"""Schedules with no repeat: those that can be written down, and rotations of one round.

In a rotation, each round is another with everyone moved on one place round a ring. Only the
first round of each cycle has to be searched for, which finds schedules that a search of the whole
does not. Two pairs that the moving on turns into one another are of a kind, and there is no repeat
so long as the first rounds have no two pairs of a kind.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import comb

import numpy as np
from numpy.random import Generator

from games.tournaments.pairings.room import Ints
from players.core.pauses import with_pauses

#: How many swaps a step of the search for a rotation weighs.
MOST_WEIGHED = 160


@dataclass(frozen=True)
class Ring:
    plus: Ints
    times: Ints
    #: Elements of which any two differ by something that can be divided by.
    slopes: Ints


def ring_of(size: int) -> Ring:
    """It has as many slopes as its smallest field has elements."""
    ring, *others = (_field(prime, power) for prime, power in _prime_powers(size))
    for field in others:
        count = min(len(ring.slopes), len(field.slopes))
        slopes = ring.slopes[:count] * len(field.plus) + field.slopes[:count]
        ring = Ring(_paired(ring.plus, field.plus), _paired(ring.times, field.times), slopes)
    return ring


def _paired(one: Ints, other: Ints) -> Ints:
    size = len(one) * len(other)
    return (one[:, None, :, None] * len(other) + other[None, :, None, :]).reshape(size, size)


def _prime_powers(size: int) -> list[tuple[int, int]]:
    found = []
    for prime in range(2, size + 1):
        power = 0
        while size % prime == 0:
            size, power = size // prime, power + 1
        if power:
            found.append((prime, power))
    return found


def _field(prime: int, power: int) -> Ring:
    """An element's digits in base `prime` are a polynomial's coefficients."""
    size, worth = prime**power, prime ** np.arange(power)
    digits = np.arange(size)[:, None] // worth % prime
    plus = (digits[:, None] + digits) % prime @ worth
    times = np.zeros_like(plus)
    # Try each thing that x to the `power` might stand for, until x's powers give every element.
    for overflow in product(range(prime), repeat=power):
        shifted = np.pad(digits[:, :-1], ((0, 0), (1, 0))) + digits[:, -1:] * overflow
        by_x, powers = (shifted % prime @ worth).tolist(), [1]
        for _ in range(size - 2):
            powers.append(by_x[powers[-1]])
        if len(set(powers) - {0}) == size - 1 and by_x[powers[-1]] == 1:
            exponents = np.arange(size - 1)
            sums = (exponents[:, None] + exponents) % (size - 1)
            times[np.ix_(powers, powers)] = np.array(powers)[sums]
            break
    return Ring(plus, times, np.arange(size))


def design_for(tables: int, width: int) -> Ints:
    """As many rounds as the sizes allow, for people who fill every seat. At least one.

    For tables of two it is a whole round robin. Otherwise people stand in `width` rows, and each
    table is a line through the rows, in a finite field: two lines cross once at most. The rows
    then play among themselves, if they can.
    """
    everyone = np.arange(tables * width)
    if tables == 1:
        return everyone.reshape(1, 1, width)
    if width == 2:
        return _round_robin(tables)
    ring = ring_of(tables)
    if len(ring.slopes) < width:
        return _rows_turning(tables, width)
    rises = ring.times[:, ring.slopes[:width]]
    rounds = ring.plus[np.arange(tables)[:, None], rises[:, None, :]] + np.arange(width) * tables
    if tables % width:
        return rounds
    in_a_row = design_for(tables // width, width)
    in_rows = np.concatenate([in_a_row + row * tables for row in range(width)], axis=1)
    return np.concatenate([rounds, in_rows])


def _round_robin(tables: int) -> Ints:
    """The circle method: the last person stays put, and the others move round."""
    circle = 2 * tables - 1
    turn, offset = np.arange(circle)[:, None], np.arange(tables)
    rounds = np.stack([(turn + offset) % circle, (turn - offset) % circle], axis=2)
    rounds[:, 0, 1] = circle
    return rounds


def _rows_turning(tables: int, width: int) -> Ints:
    """Each row moves on at its own pace, until two rows come back into step."""
    turns = tables // max(int(np.gcd(gap, tables)) for gap in range(1, width))
    rows = np.arange(width)
    moved = np.arange(turns)[:, None, None] * rows + np.arange(tables)[:, None]
    rounds: Ints = moved % tables + rows * tables
    return rounds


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
