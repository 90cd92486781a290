"""Three Man, as the referee sees it."""

from msgspec.structs import replace

from games.rules.events import (
    SHARED_EVENTS,
    Arrived,
    Log,
    Rolled,
    RoundEnded,
    RoundStarted,
    TurnEnded,
)
from games.rules.game import Awaited, Game
from games.rules.moves import Leave, Move, Roll
from games.rules.refusals import WrongMove
from games.rules.seating import left_of, without
from games.rules.three_man import arrivals, gives, hat, laps, leavers, races
from games.rules.three_man.events import (
    Called,
    Crowned,
    Drank,
    Gave,
    RaceStarted,
    Reacted,
    Reversed,
    Shed,
)
from games.rules.three_man.moves import Call, Crown, Give, MissRace, React
from games.rules.three_man.options import ThreeManRules
from games.rules.three_man.state import State
from games.rules.three_man.throw import throw
from games.rules.three_man.view import ThreeManState, view


class ThreeMan(Game[ThreeManRules, State]):
    key = "three_man"
    name = "Three Man"
    seats = range(2, 17)
    has_winner = False
    private = True
    takes_late_arrivals = True
    rules_type = ThreeManRules
    state_type = State
    view_type = ThreeManState
    moves = (Roll, Give, Crown, React, Call, Leave)
    events = (
        *SHARED_EVENTS,
        *(TurnEnded, RoundEnded, Drank, Shed, Crowned, Gave),
        *(RaceStarted, Reacted, Called, Reversed, Arrived),
    )
    variants = {
        "three-man": ("Three Man", {}),
        "three-man-dry": ("Three Man for points", {"forfeit_name": "point", "laps": 3}),
    }

    def start(self, rules: ThreeManRules, seat_count: int, log: Log) -> State:
        log.append(RoundStarted(0))
        none = (0,) * seat_count
        return State(
            seat_count=seat_count, round=0, phase="opening", drinks=none, seconds=none, calls=none
        )

    def awaiting(self, rules: ThreeManRules, state: State) -> tuple[Awaited, ...]:
        if state.phase == "over":
            return ()
        if state.race:
            return tuple(Awaited(seat, ("react",)) for seat in state.race.waiting)
        if state.gift:
            return (Awaited(state.gift.holders[0], ("roll",), dice=2 // len(state.gift.to)),)
        if state.phase in ("give", "crown"):
            seat = state.roller if state.shedder is None else state.shedder
            return (Awaited(seat, (state.phase,), targets=without(seat, state.seats_in)),)
        return (Awaited(state.roller, ("roll",), dice=1 if state.phase == "opening" else 2),)

    def throw(self, rules: ThreeManRules, state: State, rolled: Rolled, log: Log) -> State:
        state = replace(state, rolled=rolled.dice)
        if state.phase == "opening":
            return laps.throw_for_the_hat(rules, state, rolled, log)
        if state.gift:
            return gives.throw_given(rules, state, state.gift, rolled, log)
        return throw(rules, state, rolled, log)

    def apply(self, rules: ThreeManRules, state: State, seat: int, move: Move, log: Log) -> State:
        match move:
            case Give():
                return gives.give(state, seat, move, log)
            case Crown():
                return hat.crown(rules, state, seat, move, log)
            case Call():
                return hat.call(rules, state, seat, log)
            case React() if state.race:
                return races.react(rules, state, state.race, seat, move, log)
            case MissRace() if state.race:
                return races.lose(rules, state, state.race, state.race.waiting, log)
            case Leave():
                return leavers.leave(rules, state, seat, log)
        raise WrongMove(f"Seat {seat} cannot {move.name} now.")

    def arrive(self, state: State, seat: int, log: Log) -> State:
        return arrivals.arrive(state, seat, log)

    def plain_move(self, rules: ThreeManRules, state: State, awaited: Awaited) -> Move:
        neighbour = left_of(awaited.seat, state.seats_in)
        moves = {"give": Give((neighbour,)), "crown": Crown(neighbour), "react": MissRace()}
        return moves.get(state.phase, Roll())

    def halt(self, state: State) -> State:
        return laps.halt(state)

    def view(self, rules: ThreeManRules, state: State) -> ThreeManState:
        return view(rules, state)
