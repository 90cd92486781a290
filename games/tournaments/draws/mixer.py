"""A mixer's round."""

from numpy.random import Generator

from games.tournaments.draws.brief import Brief, Draw
from games.tournaments.draws.one_round import improve_round
from games.tournaments.draws.openers import with_openers
from games.tournaments.draws.priorities import costs_for
from games.tournaments.draws.room import Room


def draw_mixer(brief: Brief, rng: Generator) -> Draw:
    room = Room(brief)
    costs = costs_for(room, room.met, room.sat_short)
    seats = improve_round(room.seated(rng.permutation(room.ghost)), *costs, rng, 40)
    return Draw(with_openers([room.seating(seats)], brief.past, rng))
