"""What a draw cares for, as costs in which each concern outweighs those below it."""

import numpy as np

from games.tournaments.draws.room import Costs, Ints, Room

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
