"""Finding one's way round the table. Clockwise, and to the left, is the next higher seat."""

from bisect import bisect_left
from typing import TypeVar

from games.rules.value import Seats

T = TypeVar("T")


def clockwise_from(first: int, seats: Seats) -> Seats:
    """`seats`, which are in rising order, starting at `first` or else the next one after it."""
    at = bisect_left(seats, first)
    return seats[at:] + seats[:at]


def left_of(seat: int, seats: Seats) -> int:
    return next((s for s in seats if s > seat), seats[0])


def right_of(seat: int, seats: Seats) -> int:
    return next((s for s in reversed(seats) if s < seat), seats[-1])


def without(seat: int, seats: Seats) -> Seats:
    return tuple(s for s in seats if s != seat)


def with_entry(by_seat: tuple[T, ...], seat: int, entry: T) -> tuple[T, ...]:
    return (*by_seat[:seat], entry, *by_seat[seat + 1 :])


def in_words(seats: Seats) -> str:
    """Such as "seat 2" or "seats 0, 1 and 3"."""
    *others, last = seats
    return f"seats {', '.join(map(str, others))} and {last}" if others else f"seat {last}"
