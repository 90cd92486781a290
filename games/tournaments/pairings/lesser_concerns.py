"""The lesser concerns of a mixer's plan, none of which may cost it a repeat."""

import numpy as np
from numpy.random import Generator

from games.tournaments.pairings.costs import cost_of_meeting, costs_for, repeats_in, unevenness
from games.tournaments.pairings.one_round import improve_round
from games.tournaments.pairings.room import Ints, Room, meetings_in
from games.tournaments.pairings.whole_schedule import search_schedule
from players.core.pauses import with_pauses

EVENING_STEPS = 500
#: Shared among the rounds of a pass over the plan.
PATIENCE = 60
MOST_PASSES = 3
#: A pass over more seats than this counts as several.
SEATS_A_PASS = 2500


def polished(room: Room, schedule: Ints, rng: Generator) -> Ints:
    if unevenness(room, schedule):
        evened = search_schedule(room, schedule, EVENING_STEPS, rng, evening_out=True)
        schedule = min(evened, schedule, key=lambda each: repeats_in(room, each))
    if not room.brief.past:
        schedule = _renamed(room, schedule, rng)
    for _ in range(min(MOST_PASSES, max(1, MOST_PASSES * SEATS_A_PASS // schedule.size))):
        if room.has_a_bye or not (unevenness(room, schedule) or room.season.any()):
            break
        again = _each_round_again(room, schedule, rng)
        if repeats_in(room, again) > repeats_in(room, schedule) or (again == schedule).all():
            break
        schedule = again
    return _in_order(room, schedule)


def _each_round_again(room: Room, schedule: Ints, rng: Generator) -> Ints:
    schedule, patience = schedule.copy(), max(1, PATIENCE // len(schedule))
    met = room.met + meetings_in(schedule, room.ghost)
    sat_short = room.sat_short + room.short_in(schedule)
    for seats in with_pauses(schedule):
        met -= meetings_in(seats, room.ghost)
        sat_short -= room.short_in(seats)
        seats[:] = improve_round(seats, *costs_for(room, met, sat_short), rng, patience)
        met += meetings_in(seats, room.ghost)
        sat_short += room.short_in(seats)
    return schedule


def _renamed(room: Room, schedule: Ints, rng: Generator) -> Ints:
    """Before anyone has met, who takes which part in a plan is free. It goes by lot, and then so
    that those who have met most this season meet least."""
    part_of = np.append(rng.permutation(room.ghost), room.ghost)
    meet = meetings_in(schedule, room.ghost)[np.ix_(part_of, part_of)]
    season = room.season
    for person in with_pauses(np.tile(np.flatnonzero(season.any(1)), 2).tolist()):
        here = np.einsum("ij,ij->i", meet, season)
        swapped = meet @ season[person] + season @ meet[person] + 2 * meet[person] * season[person]
        change = (swapped - here - here[person])[: room.ghost]
        if change[other := int(change.argmin())] < 0:
            two, back = [person, other], [other, person]
            part_of[two], meet[two] = part_of[back], meet[back]
            meet[:, two] = meet[:, back]
    return np.argsort(part_of)[schedule]


def _in_order(room: Room, schedule: Ints) -> Ints:
    """Byes in a fair order, and any repeats as late as can be, since a night may end early."""
    met, sat_short, left, order = (
        room.met.copy(),
        room.sat_short.copy(),
        [*range(len(schedule))],
        [],
    )
    for _ in with_pauses(range(len(schedule))):
        rounds = schedule[left]
        repeats = cost_of_meeting(met[rounds[..., None], rounds[..., None, :]]).sum((1, 2, 3))
        turns = sat_short[rounds[:, ~room.taken[:, -1], :-1]].sum((1, 2))
        keys = (repeats, turns) if room.has_a_bye else (turns, repeats)
        order.append(left.pop(np.lexsort(keys)[0]))
        met += meetings_in(schedule[order[-1]], room.ghost)
        sat_short += room.short_in(schedule[order[-1]])
    return schedule[order]
