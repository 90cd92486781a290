"""Schedules with no repeat that can be written down without a search."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from games.tournaments.pairings.room import Ints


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
