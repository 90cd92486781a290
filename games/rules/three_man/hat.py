"""Handing on the hat, and calling on whoever wears it."""

from msgspec.structs import replace

from games.rules.events import Log
from games.rules.refusals import IllegalMove, WrongMove
from games.rules.seating import in_words, with_entry, without
from games.rules.three_man.drinks import drink
from games.rules.three_man.events import Called, Crowned
from games.rules.three_man.moves import Crown
from games.rules.three_man.options import ThreeManRules
from games.rules.three_man.state import State
from games.rules.three_man.throw import carry_on
from games.rules.value import Seats


def crown(rules: ThreeManRules, state: State, seat: int, move: Crown, log: Log) -> State:
    others = without(seat, state.seats_in)
    if move.to not in others:
        raise IllegalMove(f"Crown another seat that is in, from {in_words(others)}.")
    log.append(Crowned(move.to, "crown", by=seat))
    for _ in range(state.drinks_with_the_hat):
        state = drink(rules, state, move.to, "three_man", log)
    return carry_on(rules, wear(state, move.to), log)


def wear(state: State, seat: int) -> State:
    return replace(state, three_man=seat, shedder=None, drinks_with_the_hat=0)


def may_call(rules: ThreeManRules, state: State) -> Seats:
    if state.three_man is None or state.phase == "over":
        return ()
    others = without(state.three_man, state.seats_in)
    limit = rules.call_limit
    return tuple(seat for seat in others if limit is None or state.calls[seat] < limit)


def call(rules: ThreeManRules, state: State, seat: int, log: Log) -> State:
    """The Three Man drinks, unless the caller is rolling. Whose move it is does not change."""
    if state.three_man is None:
        raise WrongMove("Nobody wears the hat just now. Call when somebody does.")
    if seat == state.three_man:
        raise WrongMove(f"Seat {seat} is the Three Man. Only the others may call.")
    if seat not in may_call(rules, state):
        raise WrongMove(f"Seat {seat} has no call left in this lap; each has {rules.call_limit}.")
    log.append(Called(seat))
    rolling = seat == state.roller or (state.gift is not None and seat in state.gift.holders)
    counted = replace(state, calls=with_entry(state.calls, seat, state.calls[seat] + 1))
    if rolling:
        return drink(rules, counted, seat, "penalty", log)
    return drink(rules, counted, state.three_man, "call", log)
