"""Improving one round, or all the rounds to come, by swapping people between tables."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from games.tournaments.pairings.costs import (
    REPEAT,
    cost_in_a_mixer,
    cost_of,
    least_possible,
    unevenness,
)
from games.tournaments.pairings.room import Costs, Ints, Room, meetings_in
from players.core.pauses import with_pauses

#: In one round, a step weighs the swaps of this many people at most, so that no step is long.
MOST_WEIGHED = 96
#: Over a schedule, it weighs those of this many of the people who have something to gain.
MOST_WEIGHED_IN_A_SCHEDULE = 32
#: A step's work grows with the pairs in the schedule, so beyond this many there are fewer steps.
PAIRS_AT_FULL_STEPS = 12_000
#: A small schedule has few swaps to try.
STEPS_A_SEAT = 12
BARRED = 1 << 40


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


def search_schedule(
    room: Room, start: Ints, steps: int, rng: Generator, evening_out: bool = False
) -> Ints:
    """The best found, which is never worse than `start`. It moves no bye.

    With `evening_out` it also shares out the short tables, though never at the cost of a repeat.
    """
    pairs = start.size * start.shape[2]
    steps = min(steps, steps * PAIRS_AT_FULL_STEPS // pairs, STEPS_A_SEAT * start.size)
    search, perfect = Search(room, start, evening_out, rng), (least_possible(room), 0)
    best, lowest = start, (search.cost, search.uneven)
    for step in with_pauses(range(1, steps + 1)):
        if lowest <= perfect:
            break
        search.take_step(step, record=lowest[0])
        if (search.cost, search.uneven) < lowest:
            best, lowest = search.seats.copy(), (search.cost, search.uneven)
    return best


class Search:
    """A schedule that is being changed, and what it costs as it stands."""

    def __init__(self, room: Room, start: Ints, evening_out: bool, rng: Generator) -> None:
        self.seats, self.ghost, self.rng = start.copy(), room.ghost, rng
        self.movable = room.taken & (room.taken.sum(1, keepdims=True) > 1)
        #: By table: 1 if it is short, and short tables are being shared out.
        self.is_short = (~room.taken[:, -1:] & evening_out).astype(np.int64)
        self.turns = room.sat_short + room.short_in(start)
        self.met = room.met + meetings_in(start, room.ghost)
        #: By pair: what one more meeting would cost, and what one fewer would save.
        self.joining, self.leaving = cost_in_a_mixer(self.met), cost_in_a_mixer(self.met - 1)
        self.cost = cost_of(room, start)
        self.uneven = unevenness(room, start) if evening_out else 0
        self.resting_until = np.zeros_like(start)

    def take_step(self, step: int, record: int) -> None:
        """The best swap, even if it is for the worse. Those who have just moved must rest, unless
        moving them would beat the `record` cost."""
        seats = self.seats
        own = self.leaving[seats[..., None], seats[..., None, :]].sum(3)
        if not len(
            chosen := self._with_something_to_gain(own, self.cost <= record or step % 2 > 0)
        ):
            return
        round_, table, seat = np.unravel_index(chosen, seats.shape)
        row, who, others = np.arange(len(chosen)), seats.flat[chosen][:, None, None], seats[round_]
        # Each of these is by who is chosen, and then by the table and seat that they would take.
        with_each = self.joining[who, others]
        going = with_each.sum(2, keepdims=True) - 2 * with_each
        coming = self.joining[seats[round_, table]].sum(1)[row[:, None, None], others]
        change = going + coming - own[round_] - own.flat[chosen][:, None, None]
        shorter = self.is_short - self.is_short[table, None]
        tilt = shorter * (self.turns[who] - self.turns[others] + shorter)
        resting = self.resting_until > step
        barred = resting[round_] | resting.flat[chosen][:, None, None]
        barred = (barred & (self.cost + change >= record)) | ~self.movable
        barred[row, table] = True
        score = np.where(barred, BARRED, change + tilt * (REPEAT // 4))
        if (least := score.min()) < BARRED:
            move = np.unravel_index(self.rng.choice(np.flatnonzero(score == least)), score.shape)
            self.cost, self.uneven = self.cost + int(change[move]), self.uneven + int(tilt[move])
            at, to_table, to_seat = move
            self._swap(
                int(round_[at]), np.array([[table[at], to_table], [seat[at], to_seat]]), step
            )

    def _with_something_to_gain(self, own: Ints, short_tables_too: bool) -> Ints:
        wanting = own > 0
        if self.uneven and short_tables_too:
            beyond_a_share = (self.turns - self.turns[: self.ghost].mean())[self.seats]
            wanting |= np.where(self.is_short, beyond_a_share >= 1, beyond_a_share <= -1)
        return self.rng.permutation(np.flatnonzero(wanting & self.movable))[
            :MOST_WEIGHED_IN_A_SCHEDULE
        ]

    def _swap(self, round_: int, places: Ints, step: int) -> None:
        (tables, seats), met = places, self.met
        people = self.seats[round_, tables, seats]
        for table, person, other in zip(
            self.seats[round_, tables], people, people[::-1], strict=True
        ):
            mates = table[(table != person) & (table != self.ghost)]
            met[person, mates] -= 1
            met[other, mates] += 1
        self.joining[people] = cost_in_a_mixer(met[people])
        self.leaving[people] = cost_in_a_mixer(met[people] - 1)
        for by_pair in met, self.joining, self.leaving:
            by_pair[:, people] = by_pair[people].T
        self.turns[people] += self.is_short[tables[::-1], 0] - self.is_short[tables, 0]
        self.seats[round_, tables, seats] = people[::-1]
        self.resting_until[round_, tables, seats] = step + 2 + self.rng.integers(3)
