"""Somebody sits down at a match of Three Man that has begun."""

from msgspec.structs import replace

from games.rules.events import Arrived, Log
from games.rules.seating import without
from games.rules.three_man.state import State


def arrive(state: State, seat: int, log: Log) -> State:
    """They are in at once. A race that has begun has its seats already, and goes on as it was."""
    log.append(Arrived(seat))
    state = _own_seat_back(state, seat) if seat in state.left else _a_new_seat(state)
    # So the lap under way does not wait for them.
    return replace(state, had_a_turn=tuple(sorted({*state.had_a_turn, seat})))


def _own_seat_back(state: State, seat: int) -> State:
    """With its counts, and the calls that it has made this lap."""
    return replace(state, left=without(seat, state.left))


def _a_new_seat(state: State) -> State:
    """Between the highest seat and seat 0, with no drinks."""
    return replace(
        state,
        seat_count=state.seat_count + 1,
        drinks=(*state.drinks, 0),
        seconds=(*state.seconds, 0),
        calls=(*state.calls, 0),
    )
