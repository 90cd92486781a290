"""A seat leaves a match of Threes."""

from msgspec.structs import replace

from games.rules.events import Left, Log
from games.rules.seating import with_entry, without
from games.rules.threes import verdicts
from games.rules.threes.options import ThreesRules
from games.rules.threes.places import end_match
from games.rules.threes.state import State


def leave(rules: ThreesRules, state: State, seat: int, log: Log) -> State:
    """Its turn is dropped, finished or not, and the rest carry on."""
    log.append(Left(seat))
    if state.to_play == seat and state.phase != "opening":
        state = replace(state, phase="roll", rolled=(), kept=())
    state = replace(
        state,
        left=(*state.left, seat),
        order=without(seat, state.order),
        totals=with_entry(state.totals, seat, None),
    )
    if len(state.seats_in) == 1:
        return end_match(rules, state, state.seats_in[0], log)
    if len(state.order) == 1:
        # The last seat of a roll-off has it decided, even in the middle of its turn.
        return verdicts.award(rules, replace(state, rolled=(), kept=()), state.order, log)
    return state if state.to_play is not None else verdicts.judge(rules, state, log)
