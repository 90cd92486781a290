"""A seat leaves a match of Three Man."""

from msgspec.structs import replace

from games.rules.events import Left, Log
from games.rules.seating import left_of, without
from games.rules.three_man import hat, laps, races
from games.rules.three_man.events import Crowned
from games.rules.three_man.options import ThreeManRules
from games.rules.three_man.state import State
from games.rules.three_man.throw import carry_on


def leave(rules: ThreeManRules, state: State, seat: int, log: Log) -> State:
    log.append(Left(seat))
    state = replace(state, left=(*state.left, seat))
    if len(state.seats_in) < 2:
        return laps.end_match(state, log)
    neighbour = left_of(seat, state.seats_in)
    if state.phase == "opening":
        return replace(state, roller=neighbour) if seat == state.roller else state

    was_to_crown = state.phase == "crown" and seat == state.shedder
    if seat == state.three_man or was_to_crown:
        log.append(Crowned(neighbour, "inherited", by=None))
        state = hat.wear(state, neighbour)
    if seat == state.roller:
        return _drop_the_turn(rules, state, log)
    # A dropped give takes with it any 3 that would have shed the hat.
    if was_to_crown or (state.gift and seat in state.gift.to):
        return carry_on(rules, replace(state, gift=None, shedder=None), log)
    if state.race:
        race = replace(state.race, reacted=without(seat, state.race.reacted))
        return races.go_on_without(rules, state, race, seat, log)
    return state


def _drop_the_turn(rules: ThreeManRules, state: State, log: Log) -> State:
    if state.three_man is None and state.shedder is not None:
        log.append(Crowned(state.shedder, "kept", by=None))
        state = hat.wear(state, state.shedder)
    return laps.pass_the_turn(rules, laps.drop_what_is_pending(state), log)
