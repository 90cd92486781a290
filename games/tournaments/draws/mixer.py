"""A mixer's round: the first of a plan for all that remain, which is kept while it still fits."""

from collections import Counter

from numpy.random import Generator

from games.strategy.pausing import with_pauses
from games.tournaments.draws.brief import Brief, Draw, Seating
from games.tournaments.draws.openers import with_openers
from games.tournaments.draws.planning import plan_rounds
from games.tournaments.draws.polishing import polished
from games.tournaments.draws.room import Room, table_sizes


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
