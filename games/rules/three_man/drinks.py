"""Forfeits, and who takes those of a row."""

from msgspec.structs import replace

from games.rules.events import Log
from games.rules.seating import left_of, right_of, with_entry
from games.rules.three_man.events import Cause, Drank
from games.rules.three_man.options import ThreeManRules
from games.rules.three_man.state import State
from games.rules.value import Seats


def drink(
    rules: ThreeManRules, state: State, seat: int, cause: Cause, log: Log, seconds: int = 0
) -> State:
    spared = rules.drink_cap is not None and state.drinks[seat] >= rules.drink_cap
    log.append(Drank(seat, cause, seconds, spared))
    if spared:
        return state
    return replace(
        state,
        drinks=with_entry(state.drinks, seat, state.drinks[seat] + 1),
        seconds=with_entry(state.seconds, seat, state.seconds[seat] + seconds),
    )


def named_by(effect: str, state: State) -> tuple[Cause, Seats] | None:
    """Who drinks for an effect of a row, if it is one that makes anybody drink at once."""
    match effect:
        case "three_man" if state.three_man is not None:
            return "three_man", (state.three_man,)
        case "left":
            return "left", (left_of(state.roller, state.seats_in),)
        case "right":
            return "right", (right_of(state.roller, state.seats_in),)
        case "roller":
            return "roller", (state.roller,)
        case "social":
            return "social", state.seats_in
    return None
