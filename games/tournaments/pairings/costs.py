"""What a draw cares for, as costs in which each concern outweighs those below it."""

import numpy as np

from games.tournaments.pairings.room import Costs, Ints, Room, meetings_in

#: Meetings this season beyond this many count as this many.
MOST_IN_A_SEASON = 15
#: In a mixer, what any repeat costs.
REPEAT = 16


def cost_of_meeting(times_before: Ints) -> Ints:
    """Nothing for a first meeting, 1 for a second, 3 for a third, and so on."""
    return np.maximum(2 * times_before - 1, 0)


def cost_in_a_mixer(times_before: Ints) -> Ints:
    """Each repeat is someone new who is not met, so a third meeting costs only a little more."""
    return (times_before + REPEAT - 1) * (times_before > 0)


def costs_for(
    room: Room, met: Ints, sat_short: Ints, apart: Ints | None = None, ignore_season: bool = False
) -> tuple[Costs, Costs]:
    """For `improve_round`. `apart` is how far each two are from one another in the standings.

    A swap changes fewer than `reach` pairs, so no gain in one concern pays for a loss in a higher.
    """
    reach = 2 * room.taken.shape[1]
    pair = np.minimum(room.season, 0 if ignore_season else MOST_IN_A_SEASON).astype(np.float64)
    turns = (sat_short - sat_short[: room.ghost].min()).clip(0).astype(np.float64)
    short = np.zeros_like(turns) if room.has_a_bye else turns * (pair.max() * reach + 1)
    if apart is not None:
        pair += apart * (pair.max() * reach + short.max() + 1)
    again = cost_in_a_mixer(met) if room.brief.format == "mixer" else cost_of_meeting(met)
    pair += again * (pair.max() * reach + short.max() + 1)
    if room.has_a_bye:
        # That nobody has a second bye before all have had one is a rule, and not a wish.
        short = turns * (pair.max() * reach + 1)
    short[room.ghost] = 0
    return pair, short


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
