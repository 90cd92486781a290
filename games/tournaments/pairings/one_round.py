"""Improving one round by swapping people between tables: a tabu search on any costs."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from games.tournaments.pairings.room import Costs, Ints
from players.core.pauses import with_pauses

#: A step weighs the swaps of this many people at most, so that no step is long.
MOST_WEIGHED = 96


def improve_round(
    seats: Ints,
    pair: Costs,
    short: Costs,
    rng: Generator,
    patience: int,
    movable: NDArray[np.bool_] | None = None,
) -> Ints:
    """The cheapest round found, where `pair` is the cost of two sharing a table and `short` that
    of someone sitting at a short one. It stops after `patience` steps that find nothing better.

    `movable` says which two may swap. By default, any.
    """
    ghost, (tables, width) = len(short) - 1, seats.shape
    if tables == 1:
        return seats
    seats, best, is_short = seats.copy(), seats, seats[:, -1] == ghost
    floor = np.sort(short[:ghost])[: is_short.sum() * (width - 1)].sum()
    above_best, stale, resting_until = 0.0, 0, np.zeros(ghost, np.int64)
    for step in with_pauses(range(1, 20 * patience + ghost)):
        place = np.argsort(seats.ravel(), kind="stable")[:ghost]
        table = place // width
        own = np.take_along_axis(pair[:ghost], seats[table], 1).sum(1)
        here = own + short[:ghost] * is_short[table]
        if here.sum() <= floor and not own.any():
            return seats
        who = np.arange(ghost)
        if ghost > MOST_WEIGHED:
            who = np.argsort(rng.random(ghost) - here / (here.max() + 1))[:MOST_WEIGHED]
        theirs = pair[who]
        going = theirs[:, seats].sum(2) + short[who, None] * is_short
        coming = pair[seats[table[who]]].sum(1) + short * is_short[table[who], None]
        change = going[:, table] + (coming - 2 * theirs)[:, :ghost] - here[who, None] - here
        resting = resting_until > step
        barred = (resting[who, None] | resting) & (above_best + change >= 0)
        barred |= table[who, None] == table
        if movable is not None:
            barred |= ~movable[who]
        # Costs are whole numbers, so the noise only chooses among equals.
        noisy = np.where(barred, np.inf, change + rng.random(ghost) / 2)
        partner = noisy.argmin(1)
        gain = noisy[np.arange(len(who)), partner]
        touched: set[int] = set()
        for row in np.argsort(gain, kind="stable").tolist():
            if gain[row] == np.inf or (touched and gain[row] >= 0):
                break
            two = [int(who[row]), int(partner[row])]
            # Swaps that share no table do not bear on one another.
            if touched.isdisjoint(at := table[two].tolist()):
                touched.update(at)
                seats.flat[place[two]] = two[::-1]
                above_best += change[row, two[1]]
                resting_until[two] = step + 2 + rng.integers(3)
        stale += 1
        if above_best < 0:
            best, above_best, stale = seats.copy(), 0.0, 0
        if stale >= patience:
            break
    return best
