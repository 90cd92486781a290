"""Arithmetic on the numbers below any size, as a product of finite fields."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from games.tournaments.draws.room import Ints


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
