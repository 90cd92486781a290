"""What needs no turn: a call, a foul, leaving, and arriving late."""

from msgspec.structs import replace

from games.rules.events import Arrived, Left, Log
from games.rules.refusals import WrongMove
from games.rules.seating import left_of, with_entry, without
from games.rules.three_man import laps
from games.rules.three_man.events import Called, Fouled
from games.rules.three_man.moves import Foul
from games.rules.three_man.options import ThreeManRules
from games.rules.three_man.state import State
from games.rules.three_man.turn import carry_on, drink, put_the_hat_on, race_on_without
from games.rules.value import Seats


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
        return drink(rules, counted, (seat,), "penalty", log)
    return drink(rules, counted, (state.three_man,), "call", log)


def foul(rules: ThreeManRules, state: State, seat: int, move: Foul, log: Log) -> State:
    """The seat drinks. After dropped dice, it still has its throw."""
    if rules.fouls == "off":
        raise WrongMove("This match's rules count no fouls.")
    if state.round == 0:
        raise WrongMove("Fouls count from the first lap on. Find the Three Man first.")
    dropped = move.cause == "dice"
    if dropped and not (state.awaits_a_throw_in_turn and seat == state.roller):
        raise WrongMove(
            f"Seat {seat} is not about to throw in turn, so this can only be a foul for a rule."
        )
    log.append(Fouled(seat, move.cause, move.by_host))
    state = drink(rules, state, (seat,), "foul", log)
    return put_the_hat_on(state, seat, "foul", log) if dropped and rules.fouls == "hat" else state


def leave(rules: ThreeManRules, state: State, seat: int, log: Log) -> State:
    log.append(Left(seat))
    state = replace(state, left=(*state.left, seat), newcomers=without(seat, state.newcomers))
    if len(state.seats_in) < 2:
        return laps.end_match(state, log)
    neighbour = left_of(seat, state.seats_in)
    if state.phase == "opening":
        return replace(state, roller=neighbour) if seat == state.roller else state

    was_to_crown = state.phase == "crown" and seat == state.shedder
    if seat == state.three_man or was_to_crown:
        state = put_the_hat_on(state, neighbour, "inherited", log)
    if seat == state.roller:
        return _drop_the_turn(rules, state, log)
    # A dropped give takes with it any throw that would have shed the hat.
    if was_to_crown or (state.gift and seat in state.gift.to):
        return carry_on(rules, replace(state, gift=None, shedder=None), log)
    if state.race:
        race = replace(state.race, reacted=without(seat, state.race.reacted))
        return race_on_without(rules, state, race, seat, log)
    return state


def _drop_the_turn(rules: ThreeManRules, state: State, log: Log) -> State:
    if state.three_man is None and state.shedder is not None:
        state = put_the_hat_on(state, state.shedder, "kept", log)
    return laps.pass_the_turn(rules, laps.drop_what_is_pending(state), log)


def arrive(rules: ThreeManRules, state: State, seat: int, log: Log) -> State:
    """The seat is in at once. A race that has begun has its seats already, and goes on as it was.

    A leaver gets their counts back. A new seat is between the highest and seat 0, and has none.
    """
    log.append(Arrived(seat))
    if seat in state.left:
        state = replace(state, left=without(seat, state.left))
    else:
        state = replace(
            state,
            seat_count=state.seat_count + 1,
            drinks=(*state.drinks, 0),
            seconds=(*state.seconds, 0),
            calls=(*state.calls, 0),
        )
    if rules.newcomer_hat:
        state = replace(state, newcomers=(*state.newcomers, seat))
    # So the lap under way does not wait for them.
    return replace(state, had_a_turn=tuple(sorted({*state.had_a_turn, seat})))


def crown_the_newcomer(state: State, log: Log) -> State:
    """After every step: the last to arrive gets the hat, once no row is left half played."""
    if not (state.newcomers and state.awaits_a_throw_in_turn):
        return state
    return put_the_hat_on(replace(state, newcomers=()), state.newcomers[-1], "newcomer", log)
