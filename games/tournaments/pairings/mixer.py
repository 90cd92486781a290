"""A mixer's round: the first of a plan for all that remain, which is kept while it still fits."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, repeat

import numpy as np
from numpy.random import Generator

from games.tournaments.pairings.brief import Brief, Draw, Seating
from games.tournaments.pairings.costs import (
    cost_of,
    cost_of_meeting,
    costs_for,
    least_possible,
    repeats_in,
    unevenness,
)
from games.tournaments.pairings.designs import design_for, rotations_for, search_rotation
from games.tournaments.pairings.openers import with_openers
from games.tournaments.pairings.room import Ints, Room, meetings_in, table_sizes
from games.tournaments.pairings.tabu_search import improve_round, search_schedule
from players.core.pauses import with_pauses

#: The likeliest rotation gets this many steps, and the next a quarter of them.
ROTATION_STEPS = 1400
SCHEDULE_STEPS = 1000
#: Shared among the rounds that are drawn one by one.
PATIENCE = 120
#: With more entrants than this, no rotation is tried.
MOST_ROTATED = 100
EVENING_STEPS = 500
#: Shared among the rounds of a pass over the plan.
POLISHING_PATIENCE = 60
MOST_PASSES = 3
#: A pass over more seats than this counts as several.
SEATS_A_PASS = 2500


def draw_mixer(brief: Brief, rng: Generator) -> Draw:
    plan = brief.plan[1:]
    if not _went_as_planned(brief):
        room = Room(brief)
        schedule = polished(room, plan_rounds(room, rng), rng)
        plan = tuple(room.seating(seats) for seats in with_pauses(schedule))
    return Draw(with_openers(plan, brief.past, rng), plan)


def _went_as_planned(brief: Brief) -> bool:
    if not brief.past or len(brief.plan) != brief.rounds_left + 1:
        return False
    planned, following = brief.plan[:2]
    sizes = table_sizes(len(brief.entrants), brief.table_size)
    fits = following.people == set(brief.entrants) and [*map(len, following.groups)] == sizes
    had = Counter(entrant for past in brief.past for entrant in past.byes)
    fair = all(had[bye] <= had[other] for bye in following.byes for other in brief.entrants)
    return fits and fair and _company(planned) == _company(brief.past[-1])


def _company(seating: Seating) -> set[frozenset[int]]:
    return set(map(frozenset, seating.groups))


def plan_rounds(room: Room, rng: Generator) -> Ints:
    """It never has more repeats than the start that is drawn round by round."""

    def faults(schedule: Ints) -> tuple[int, int, int]:
        return repeats_in(room, schedule), cost_of(room, schedule), unevenness(room, schedule)

    floor, found = least_possible(room), []
    for schedule in _starts(room, rng):
        if faults(schedule)[1:] == (floor, 0):
            return schedule
        found.append(schedule)
    start = min(found, key=faults)
    return min(search_schedule(room, start, SCHEDULE_STEPS, rng), start, key=faults)


def _starts(room: Room, rng: Generator) -> Iterator[Ints]:
    """The last is drawn round by round."""
    (tables, width), rounds = room.taken.shape, room.brief.rounds_left
    if not room.brief.past:
        if len(design := design_for(tables, width)) > 1 or tables == 1:
            yield _completed(room, _fitted(room, _lapped(design, rounds, rng)), rng)
        if 2 < width <= tables and room.ghost <= MOST_ROTATED and rounds > 2:
            for rotation, share in zip(
                rotations_for(tables * width, width, rounds), (1, 4), strict=False
            ):
                cycles = search_rotation(rotation, width, ROTATION_STEPS // share, rng)
                yield _completed(room, _fitted(room, cycles[:rounds]), rng)
    elif room.brief.plan[1:]:
        yield _completed(room, _carried_over(room, rng), rng)
    yield _completed(room, [], rng)


def _lapped(design: Ints, rounds: int, rng: Generator) -> Ints:
    """A design in which everyone meets everyone is played again, with the people shuffled."""
    people, width = design[0].size, design.shape[2]
    if len(design) * (width - 1) < people - 1:
        return design[:rounds]
    # The last stays last, being whoever a bye is played against.
    laps = (
        np.append(rng.permutation(people - 1), people - 1) for _ in range(-(-rounds // len(design)))
    )
    return np.concatenate([lap[design] for lap in laps])[:rounds]


def _fitted(room: Room, full: Ints) -> list[Ints]:
    """Without those who were only there to fill the seats."""
    return [
        _resized(room, [[p for p in table if p < room.ghost] for table in each], [])
        for each in full.tolist()
    ]


def _carried_over(room: Room, rng: Generator) -> list[Ints]:
    """The last plan, without those who have left and with those who have come."""
    rounds, number_of = [], room.number_of
    for planned in room.brief.plan[1 : room.brief.rounds_left + 1]:
        groups = [
            [number_of[each] for each in group if each in number_of] for group in planned.groups
        ]
        newcomers = [number_of[each] for each in sorted(number_of.keys() - planned.people)]
        rounds.append(_resized(room, groups, rng.permutation(newcomers).tolist()))
    return rounds


def _resized(room: Room, groups: list[list[int]], spare: list[int]) -> Ints:
    """A round of this room's table sizes, with as few moved as can be."""
    sizes = room.taken.sum(1).tolist()
    groups = sorted([*groups, *([] for _ in sizes[len(groups) :])], key=len, reverse=True)
    spare += [
        p
        for group, size in zip(groups, chain(sizes, repeat(0)), strict=False)
        for p in group[size:]
    ]
    order = []
    for group, size in zip(groups, sizes, strict=False):
        order += group[:size] + [spare.pop() for _ in range(size - len(group))]
    return room.seated(order)


def _completed(room: Room, rounds: list[Ints], rng: Generator) -> Ints:
    """With any rounds that are missing drawn one by one."""
    met, sat_short, wanted = room.met.copy(), room.sat_short.copy(), room.brief.rounds_left
    for number in with_pauses(range(wanted)):
        is_new = number == len(rounds)
        if is_new:
            rounds.append(room.seated(rng.permutation(room.ghost)))
        if is_new or not room.has_a_fair_bye(rounds[number], sat_short):
            costs = costs_for(room, met, sat_short, ignore_season=True)
            rounds[number] = improve_round(rounds[number], *costs, rng, PATIENCE // wanted)
        met += meetings_in(rounds[number], room.ghost)
        sat_short += room.short_in(rounds[number])
    return np.stack(rounds)


def polished(room: Room, schedule: Ints, rng: Generator) -> Ints:
    """Serve the plan's lesser concerns, none of which may cost it a repeat."""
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
    schedule, patience = schedule.copy(), max(1, POLISHING_PATIENCE // len(schedule))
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
