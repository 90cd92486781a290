"""Threes, as the referee sees it."""

from msgspec.structs import replace

from games.rules.events import SHARED_EVENTS, Log, Rolled
from games.rules.game import Awaited, Game
from games.rules.moves import Leave, Move, Roll
from games.rules.seating import with_entry
from games.rules.threes import rounds, turn
from games.rules.threes.events import Kept, RollOff, ThreesRoundEnded, ThreesTurnEnded
from games.rules.threes.moves import Keep
from games.rules.threes.options import ThreesRules
from games.rules.threes.state import DICE, State, ThreesState, view


class Threes(Game[ThreesRules, State]):
    key = "threes"
    name = "Threes"
    seats = range(2, 9)
    has_winner = True
    rules_type = ThreesRules
    state_type = State
    view_type = ThreesState
    moves = (Roll, Keep, Leave)
    events = (*SHARED_EVENTS, Kept, RollOff, ThreesTurnEnded, ThreesRoundEnded)
    variants = {
        "threes": ("Threes", {}),
        "threes-long": ("Threes, first to five", {"target": 5}),
        "threes-lives": ("Threes with lives", {"scoring": "lives"}),
        "threes-moon": ("Threes with moons", {"five_sixes": "any"}),
    }

    def start(self, rules: ThreesRules, seat_count: int, log: Log) -> State:
        state = State(
            seat_count=seat_count,
            round=0,
            phase="opening",
            scores=(rules.target if rules.scoring == "lives" else 0,) * seat_count,
            out_in_round=(0,) * seat_count,
        )
        return rounds.start_round(state, 0 if rules.first_opener == "high_die" else 1, 0, log)

    def awaiting(self, rules: ThreesRules, state: State) -> tuple[Awaited, ...]:
        seat = state.to_play
        if state.phase == "over" or seat is None:
            return ()
        if state.phase == "keep":
            return (Awaited(seat, ("keep",), must_keep=turn.must_keep(rules, state.rolled)),)
        dice = 1 if state.phase == "opening" else DICE - len(state.kept)
        return (Awaited(seat, ("roll",), dice=dice),)

    def throw(self, rules: ThreesRules, state: State, rolled: Rolled, log: Log) -> State:
        if state.phase != "opening":
            return replace(state, phase="keep", rolled=rolled.dice)
        state = replace(state, totals=with_entry(state.totals, rolled.seat, rolled.dice[0]))
        return state if state.to_play is not None else rounds.judge(rules, state, log)

    def apply(self, rules: ThreesRules, state: State, seat: int, move: Move, log: Log) -> State:
        if isinstance(move, Keep):
            return turn.keep(rules, state, seat, move, log)
        return rounds.leave(rules, state, seat, log)

    def plain_move(self, rules: ThreesRules, state: State, awaited: Awaited) -> Move:
        return turn.plain_keep(rules, state.rolled) if state.phase == "keep" else Roll()

    def halt(self, state: State) -> State:
        return rounds.halt(state)

    def view(self, rules: ThreesRules, state: State) -> ThreesState:
        return view(state)
