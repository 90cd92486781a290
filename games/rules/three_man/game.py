"""Three Man, as the referee sees it."""

from msgspec.structs import replace

from games.rules.events import SHARED_EVENTS, Arrived, Log, Rolled, RoundEnded, TurnEnded
from games.rules.game import Awaited, Game
from games.rules.moves import Leave, Move, Roll
from games.rules.refusals import WrongMove
from games.rules.seating import left_of, without
from games.rules.three_man import interruptions, laps, turn
from games.rules.three_man.events import OWN_EVENTS
from games.rules.three_man.moves import Call, Crown, Foul, Give, HandOut, MissRace, React
from games.rules.three_man.options import ThreeManRules
from games.rules.three_man.presets import PRESETS
from games.rules.three_man.state import State, ThreeManState
from games.rules.three_man.table import DEFAULT_TABLE, EFFECTS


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
    moves = (Roll, Give, Crown, HandOut, React, Call, Foul, Leave)
    events = (*SHARED_EVENTS, TurnEnded, RoundEnded, *OWN_EVENTS, Arrived)
    variants = {
        "three-man": ("Three Man", {}),
        "three-man-dry": ("Three Man for points", {"forfeit_name": "point", "laps": 3}),
    }
    presets = PRESETS
    effects = tuple(EFFECTS.values())
    rows = DEFAULT_TABLE

    def start(self, rules: ThreeManRules, seat_count: int, log: Log) -> State:
        return laps.start(rules, seat_count, log)

    def awaiting(self, rules: ThreeManRules, state: State) -> tuple[Awaited, ...]:
        if state.phase == "over":
            return ()
        if state.race:
            return tuple(Awaited(seat, ("react",)) for seat in state.race.waiting)
        if state.gift and state.gift.holders:
            return (Awaited(state.gift.holders[0], ("roll",), dice=2 // len(state.gift.to)),)
        if state.phase == "roll":
            return (Awaited(state.roller, ("roll",), dice=2),)
        if state.phase == "opening":
            if rules.opening == "chosen":
                return (Awaited(state.roller, ("crown",), targets=state.seats_in),)
            return (Awaited(state.roller, ("roll",), dice=1),)
        seat = state.roller if state.shedder is None else state.shedder
        count = state.pending.count("hand_out") if state.phase == "hand_out" else None
        return (Awaited(seat, (state.phase,), targets=without(seat, state.seats_in), count=count),)

    def throw(self, rules: ThreeManRules, state: State, rolled: Rolled, log: Log) -> State:
        state = replace(state, rolled=rolled.dice, note=None)
        if state.phase == "opening":
            state = laps.throw_for_the_hat(rules, state, rolled, log)
        elif state.gift:
            state = turn.throw_given(rules, state, state.gift, rolled, log)
        else:
            state = turn.throw(rules, state, rolled, log)
        return interruptions.crown_the_newcomer(state, log)

    def apply(self, rules: ThreeManRules, state: State, seat: int, move: Move, log: Log) -> State:
        match move:
            case Crown() if state.phase == "opening":
                state = laps.choose_the_three_man(rules, state, move, log)
            case Crown():
                state = turn.crown(rules, state, seat, move, log)
            case HandOut():
                state = turn.hand_out(rules, state, seat, move, log)
            case React() if state.race:
                state = turn.react(rules, state, state.race, seat, move, log)
            case MissRace() if state.race:
                state = turn.lose_race(rules, state, state.race, state.race.waiting, log)
            case Give():
                state = turn.give(state, seat, move, log)
            case Call():
                state = interruptions.call(rules, state, seat, log)
            case Foul():
                state = interruptions.foul(rules, state, seat, move, log)
            case Leave():
                state = interruptions.leave(rules, state, seat, log)
            case _:
                raise WrongMove(f"Seat {seat} cannot {move.name} now.")
        return interruptions.crown_the_newcomer(state, log)

    def arrive(self, rules: ThreeManRules, state: State, seat: int, log: Log) -> State:
        return interruptions.crown_the_newcomer(interruptions.arrive(rules, state, seat, log), log)

    def plain_move(self, rules: ThreeManRules, state: State, awaited: Awaited) -> Move:
        """Whatever is to be given goes to the left."""
        left = left_of(awaited.seat, state.seats_in)
        return {
            "roll": Roll(),
            "crown": Crown(left),
            "hand_out": HandOut((left,) * (awaited.count or 0)),
            "react": MissRace(),
            "give": Give((left,)),
        }[awaited.actions[0]]

    def halt(self, state: State) -> State:
        return laps.halt(state)

    def view(self, rules: ThreeManRules, state: State) -> ThreeManState:
        return ThreeManState(
            round=state.round,
            phase=state.phase,
            three_man=state.three_man,
            roller=state.roller,
            rolled=state.rolled,
            drinks=state.drinks,
            seconds=state.seconds,
            direction=state.direction,
            race=state.race,
            gift=state.gift,
            may_call=interruptions.may_call(rules, state),
            note=state.note,
        )
