"""A throw in turn. Its effects come in order: drinks, crown, race or give, reverse, pass."""

from msgspec.structs import replace

from games.rules.events import Log, Rolled, TurnEnded
from games.rules.three_man.drinks import drink, named_by
from games.rules.three_man.events import Direction, Gesture, RaceStarted, Reversed, Shed
from games.rules.three_man.laps import pass_the_turn
from games.rules.three_man.options import ThreeManRules
from games.rules.three_man.state import Race, State
from games.rules.three_man.table import DRINKS, EFFECTS, row_of
from games.rules.value import Dice

OPPOSITE: dict[Direction, Direction] = {
    "clockwise": "counterclockwise",
    "counterclockwise": "clockwise",
}


def sheds_the_hat(state: State, seat: int, dice: Dice) -> bool:
    return seat == state.three_man and (3 in dice or sum(dice) == 3)


def throw(rules: ThreeManRules, state: State, rolled: Rolled, log: Log) -> State:
    row = row_of(rolled.dice, rules.table)
    sheds = sheds_the_hat(state, rolled.seat, rolled.dice)
    for effect in row:
        if effect == "three_man" and sheds and rules.shed_drink != "old":
            continue
        if named := named_by(effect, state):
            cause, seats = named
            for seat in seats:
                state = drink(rules, state, seat, cause, log)
    pending = tuple(sorted((e for e in row if e not in DRINKS), key=EFFECTS.index))
    state = replace(state, roll=rolled.roll, pending=pending)
    if sheds:
        owed = row.count("three_man") if rules.shed_drink == "new" else 0
        return shed(replace(state, drinks_with_the_hat=owed), rolled.seat, log)
    return carry_on(rules, state, log)


def shed(state: State, seat: int, log: Log) -> State:
    log.append(Shed(seat))
    return replace(state, phase="crown", three_man=None, shedder=seat)


def carry_on(rules: ThreeManRules, state: State, log: Log) -> State:
    """Apply what is left of the row, until it needs somebody's move."""
    while state.pending:
        effect, state = state.pending[0], replace(state, pending=state.pending[1:])
        if effect == "give":
            return replace(state, phase="give")
        if effect == "pass":
            log.append(TurnEnded(state.roller))
            return pass_the_turn(rules, state, log)
        if effect == "reverse":
            state = replace(state, direction=OPPOSITE[state.direction])
            log.append(Reversed(state.direction))
            continue
        gesture: Gesture = "thumb" if effect == "thumb" else "nose"
        racers = state.seats_in if rules.races else ()
        log.append(RaceStarted(gesture, state.roll, racers))
        if racers:
            return replace(state, phase="react", race=Race(gesture, state.roll, (), racers))
    return replace(state, phase="roll")
