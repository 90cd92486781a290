"""From the opening to the end: who has the turn, and when a lap is over."""

from msgspec.structs import replace

from games.rules.events import Finished, Log, Rolled, RoundEnded, RoundStarted
from games.rules.refusals import IllegalMove
from games.rules.seating import in_words, left_of, right_of
from games.rules.three_man.events import Crowned
from games.rules.three_man.moves import Crown
from games.rules.three_man.options import ThreeManRules
from games.rules.three_man.state import State


def start(rules: ThreeManRules, seat_count: int, log: Log) -> State:
    """With no opening, the hat lies on the table and seat 0 begins the first lap."""
    none = (0,) * seat_count
    state = State(
        seat_count=seat_count, round=0, phase="opening", drinks=none, seconds=none, calls=none
    )
    if rules.opening == "none":
        return _start_the_next_lap(state, log)
    log.append(RoundStarted(0))
    return state


def throw_for_the_hat(rules: ThreeManRules, state: State, rolled: Rolled, log: Log) -> State:
    """One die each, clockwise, until somebody shows a 3."""
    if rolled.dice != (3,):
        return replace(state, roller=left_of(rolled.seat, state.seats_in))
    return _end_the_opening(rules, state, Crowned(rolled.seat, "opening", by=None), log)


def choose_the_three_man(rules: ThreeManRules, state: State, move: Crown, log: Log) -> State:
    """The first seat names anyone, even itself."""
    if move.to not in state.seats_in:
        raise IllegalMove(f"Crown a seat that is in, from {in_words(state.seats_in)}.")
    return _end_the_opening(rules, state, Crowned(move.to, "opening", by=state.roller), log)


def _end_the_opening(rules: ThreeManRules, state: State, crowned: Crowned, log: Log) -> State:
    """The seat on the Three Man's left begins."""
    log.append(crowned)
    state = replace(state, three_man=crowned.seat, roller=left_of(crowned.seat, state.seats_in))
    return _end_the_lap(rules, state, log)


def pass_the_turn(rules: ThreeManRules, state: State, log: Log) -> State:
    neighbour = left_of if state.direction == "clockwise" else right_of
    had_a_turn = tuple(sorted({*state.had_a_turn, state.roller}))
    state = replace(
        state, phase="roll", roller=neighbour(state.roller, state.seats_in), had_a_turn=had_a_turn
    )
    return _end_the_lap(rules, state, log) if set(state.seats_in) <= set(had_a_turn) else state


def _end_the_lap(rules: ThreeManRules, state: State, log: Log) -> State:
    log.append(RoundEnded(state.round))
    return end_match(state, log) if state.round == rules.laps else _start_the_next_lap(state, log)


def _start_the_next_lap(state: State, log: Log) -> State:
    log.append(RoundStarted(state.round + 1))
    return replace(
        state, round=state.round + 1, phase="roll", had_a_turn=(), calls=(0,) * state.seat_count
    )


def end_match(state: State, log: Log) -> State:
    log.append(Finished((None,) * state.seat_count))
    return halt(state)


def halt(state: State) -> State:
    return replace(drop_what_is_pending(state), phase="over")


def drop_what_is_pending(state: State) -> State:
    return replace(state, pending=(), race=None, gift=None, shedder=None, drinks_with_the_hat=0)
