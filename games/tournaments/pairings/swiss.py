"""A Swiss round: no repeats first, and then those who are close in the standings."""

import numpy as np
from numpy.random import Generator

from games.tournaments.pairings.brief import Brief, Draw
from games.tournaments.pairings.costs import cost_of_meeting, costs_for
from games.tournaments.pairings.openers import with_openers
from games.tournaments.pairings.room import Costs, Ints, Room
from games.tournaments.pairings.tabu_search import improve_round
from players.core.pauses import with_pauses

PATIENCE, LAYOUTS = 150, 40
#: With many tables, the search for no repeat has only this patience, divided by their number.
STEPS_BY_TABLES = 10_000
#: The gap in points between the first and the last is cut into this many steps.
STEPS = 60


def draw_swiss(brief: Brief, rng: Generator) -> Draw:
    room = Room(brief)
    points, rank = np.array([brief.standing[each] for each in brief.entrants]).T
    order = np.lexsort((rng.random(room.ghost), rank))
    if room.has_a_bye:
        # It goes to the lowest of those who have had fewest, unless that forces a repeat.
        bye = min(order[::-1].tolist(), key=room.sat_short.__getitem__)
        order = np.append(order[order != bye], bye)
    level = np.rint((points - points.min()) * STEPS / (np.ptp(points) or 1)).astype(np.int64)
    pair, short = costs_for(room, room.met, room.sat_short, _apart(level))
    movable = np.ones((room.ghost, room.ghost), np.bool_)
    if room.has_a_bye:
        movable[order[-1]] = movable[:, order[-1]] = False
    seats = improve_round(
        _down_the_table(room, order, pair, short, rng), pair, short, rng, PATIENCE, movable
    )
    if _repeats(room, seats):
        # With nothing else to care for, a search crosses level ground that held up the first.
        again = cost_of_meeting(room.met).astype(np.float64)
        fair_bye, longer = short * room.has_a_bye, min(6 * PATIENCE, STEPS_BY_TABLES // len(seats))
        other = improve_round(seats, again, fair_bye, rng, longer)
        if _repeats(room, other) < _repeats(room, seats):
            seats = improve_round(other, pair, short, rng, PATIENCE)
    best_at = np.append(rank, np.inf)[seats].min(1)
    return Draw(with_openers([room.seating(seats[np.argsort(best_at)])], brief.past, rng))


def _down_the_table(room: Room, order: Ints, pair: Costs, short: Costs, rng: Generator) -> Ints:
    """Everyone in the order of the standings, with the short tables wherever they cost least."""
    if room.has_a_bye or room.taken.all():
        return room.seated(order)
    tried = []
    for _ in with_pauses(range(LAYOUTS)):
        tables, seats = rng.permutation(len(room.taken)), np.full(room.taken.shape, room.ghost)
        seats[room.taken[tables]] = order
        tried.append(seats[np.argsort(tables)])

    def cost(seats: Ints) -> float:
        company = pair[seats[:, :, None], seats[:, None]].sum() / 2
        return float(company + short @ room.short_in(seats))

    return min(tried, key=cost)


def _apart(level: Ints) -> Ints:
    """Squared, so that two small gaps are better than one that is as wide as both."""
    return np.pad((level[:, None] - level) ** 2, (0, 1))


def _repeats(room: Room, seats: Ints) -> int:
    return int(cost_of_meeting(room.met[seats[:, :, None], seats[:, None]]).sum())
