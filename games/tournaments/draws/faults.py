"""Measuring what is wrong with a schedule: a stack of the rounds that are to come."""

import numpy as np

from games.tournaments.draws.priorities import cost_in_a_mixer
from games.tournaments.draws.room import Ints, Room, meetings_in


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
