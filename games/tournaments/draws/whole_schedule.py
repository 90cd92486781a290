"""Improving all the rounds to come at once: a tabu search over swaps within a round."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from games.strategy.pausing import with_pauses
from games.tournaments.draws.priorities import cost_in_a_mixer
from games.tournaments.draws.room import Ints, Room, meetings_in

#: A step weighs the swaps of this many of those who have something to gain.
MOST_WEIGHED = 32
#: A step's work grows with the pairs in the schedule, so beyond this many there are fewer steps.
PAIRS_AT_FULL_STEPS = 12_000
#: A small schedule has few swaps to try.
STEPS_A_SEAT = 12
BARRED = 1 << 40


def cost_of(room: Room, schedule: Ints) -> int:
    """Of its repeats."""
    after = room.met + meetings_in(schedule, room.ghost)
    so_many_times = np.cumsum(cost_in_a_mixer(np.arange(-1, after.max())))
    return int((so_many_times[after] - so_many_times[room.met]).sum()) // 2


def repeats_in(room: Room, schedule: Ints) -> int:
    return int((room.met + meetings_in(schedule, room.ghost) - 1).clip(0).sum()) // 2


def least_possible(room: Room) -> int:
    """The cost if each meeting to come could go to a pair who have met least."""
    sizes, met = room.taken.sum(1), room.met[np.triu_indices(room.ghost, 1)]
    to_come, cost, times = room.brief.rounds_left * int((sizes * (sizes - 1)).sum()) // 2, 0, 0
    while to_come:
        made = min(to_come, int((met <= times).sum()))
        cost += made * int(cost_in_a_mixer(np.array(times)))
        to_come, times = to_come - made, times + 1
    return cost


def unevenness(room: Room, schedule: Ints) -> int:
    """Of the short tables. It is 0 if nobody has two more than another, or if they are byes."""
    turns = (room.sat_short + room.short_in(schedule))[: room.ghost]
    if room.has_a_bye or room.taken.all():
        return 0
    share, over = divmod(int(turns.sum()), room.ghost)
    return (int(turns @ turns) - room.ghost * share**2 - over * (2 * share + 1)) // 2


def search_schedule(
    room: Room, start: Ints, steps: int, rng: Generator, evening_out: bool = False
) -> Ints:
    """The best found, which is never worse than `start`. It moves no bye.

    With `evening_out` it also shares out the short tables, though never at the cost of a repeat.
    """
    pairs = start.size * start.shape[2]
    steps = min(steps, steps * PAIRS_AT_FULL_STEPS // pairs, STEPS_A_SEAT * start.size)
    ghost, seats, best = room.ghost, start.copy(), start
    movable = room.taken & (room.taken.sum(1, keepdims=True) > 1)
    is_short = (~room.taken[:, -1:] & evening_out).astype(np.int64)
    met, turns = room.met + meetings_in(seats, ghost), room.sat_short + room.short_in(seats)
    joining, leaving = cost_in_a_mixer(met), cost_in_a_mixer(met - 1)
    cost, uneven = cost_of(room, seats), unevenness(room, seats) if evening_out else 0
    lowest, floor, resting_until = (cost, uneven), least_possible(room), np.zeros_like(seats)
    for step in with_pauses(range(1, steps + 1)):
        own = leaving[seats[..., None], seats[..., None, :]].sum(3)
        wanting = own > 0
        if uneven and (cost <= lowest[0] or step % 2):
            wanting |= _unfairly_seated(turns[:ghost], is_short, seats)
        if (cost, uneven) <= (floor, 0) or not (wanting & movable).any():
            break
        chosen = rng.permutation(np.flatnonzero(wanting & movable))[:MOST_WEIGHED]
        round_, table, seat = np.unravel_index(chosen, seats.shape)
        row, who, others = np.arange(len(chosen)), seats.flat[chosen][:, None, None], seats[round_]
        with_each = joining[who, others]
        going = with_each.sum(2, keepdims=True) - 2 * with_each
        coming = joining[seats[round_, table]].sum(1)[row[:, None, None], others]
        change = going + coming - own[round_] - own.flat[chosen][:, None, None]
        resting = resting_until > step
        barred = (resting[round_] | resting.flat[chosen][:, None, None]) & (
            cost + change >= lowest[0]
        )
        score = change
        if evening_out:
            shorter = is_short - is_short[table, None]
            score = change + (tilt := shorter * (turns[who] - turns[others] + shorter)) * 4
        score = np.where(barred | ~movable, BARRED, score)
        score[row, table] = BARRED
        if (least := score.min()) == BARRED:
            continue
        move = np.unravel_index(rng.choice(np.flatnonzero(score == least)), score.shape)
        two = (
            round_[move[0]],
            np.array([table[move[0]], move[1]]),
            np.array([seat[move[0]], move[2]]),
        )
        people, cost = seats[two], cost + change[move]
        if evening_out:
            uneven += tilt[move]
            turns[people] += is_short[two[1][::-1], 0] - is_short[two[1], 0]
        _count_swap(met, seats[two[:2]], people)
        seats[two], resting_until[two] = people[::-1], step + 2 + rng.integers(3)
        for costs, times in (joining, met[people]), (leaving, met[people] - 1):
            costs[people] = cost_in_a_mixer(times)
            costs[:, people] = costs[people].T
        if (cost, uneven) < lowest:
            best, lowest = seats.copy(), (cost, uneven)
    return best


def _unfairly_seated(turns: Ints, is_short: Ints, seats: Ints) -> NDArray[np.bool_]:
    """At a short table with more than their share of them, or at a full one with less."""
    beyond = np.append(turns - turns.mean(), 0)[seats]
    return np.where(is_short, beyond >= 1, beyond <= -1)


def _count_swap(met: Ints, tables: Ints, people: Ints) -> None:
    """Bring `met` up to date for two who are about to leave these tables for each other's."""
    for table, (person, other) in zip(tables, (people, people[::-1]), strict=True):
        mates = table[(table != person) & (table != len(met) - 1)]
        met[person, mates] -= 1
        met[other, mates] += 1
    met[:, people] = met[people].T
