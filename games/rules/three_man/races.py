"""A race to the thumb or the nose: the last to react drinks."""

from msgspec.structs import replace

from games.rules.events import Log
from games.rules.refusals import WrongMove
from games.rules.seating import without
from games.rules.three_man.drinks import drink
from games.rules.three_man.events import Reacted
from games.rules.three_man.moves import React
from games.rules.three_man.options import ThreeManRules
from games.rules.three_man.state import Race, State
from games.rules.three_man.throw import carry_on
from games.rules.value import Seats


def react(
    rules: ThreeManRules, state: State, race: Race, seat: int, move: React, log: Log
) -> State:
    if move.roll not in (None, race.roll):
        raise WrongMove(f"The race now running began with roll {race.roll}, not roll {move.roll}.")
    log.append(Reacted(seat, move.last))
    if move.last:
        return lose(rules, state, race, (seat,), log)
    return go_on_without(rules, state, replace(race, reacted=(*race.reacted, seat)), seat, log)


def go_on_without(rules: ThreeManRules, state: State, race: Race, seat: int, log: Log) -> State:
    waiting = without(seat, race.waiting)
    if len(waiting) == 1:
        return lose(rules, state, race, waiting, log)
    return replace(state, race=replace(race, waiting=waiting))


def lose(rules: ThreeManRules, state: State, race: Race, losers: Seats, log: Log) -> State:
    for seat in losers:
        state = drink(rules, state, seat, race.gesture, log)
    return carry_on(rules, replace(state, race=None), log)
