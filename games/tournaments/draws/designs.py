"""Schedules with no repeat that can be written down without a search."""

import numpy as np

from games.tournaments.draws.finite_fields import ring_of
from games.tournaments.draws.room import Ints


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
