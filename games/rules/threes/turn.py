"""A turn: throw what is not yet kept, and keep at least one die, until five are kept."""

from msgspec.structs import replace

from games.rules.events import Log
from games.rules.refusals import IllegalMove
from games.rules.seating import with_entry
from games.rules.threes import rounds
from games.rules.threes.events import Kept, ThreesTurnEnded
from games.rules.threes.moves import Keep
from games.rules.threes.options import ThreesRules
from games.rules.threes.state import DICE, State
from games.rules.value import Dice

MOON = (6,) * DICE
MOON_COUNTS_AS = {"lives": -1, "total": 0}


def total_of(rules: ThreesRules, dice: Dice) -> int:
    return sum(face for face in dice if face != rules.zero_face)


def zeros_in(rules: ThreesRules, throw: Dice) -> tuple[int, ...]:
    return tuple(position for position, face in enumerate(throw) if face == rules.zero_face)


def must_keep(rules: ThreesRules, throw: Dice) -> tuple[int, ...]:
    return zeros_in(rules, throw) if rules.must_keep_zeros else ()


def keep(rules: ThreesRules, state: State, seat: int, move: Keep, log: Log) -> State:
    """Set dice aside for good; the others go back in the cup."""
    positions = _chosen(state.rolled, move)
    if not set(must_keep(rules, state.rolled)) <= set(positions):
        raise IllegalMove(f"Keep every {rules.zero_face} of the throw {list(state.rolled)}.")
    faces = tuple(state.rolled[position] for position in positions)
    log.append(Kept(seat, positions, faces))
    kept = state.kept + faces
    if len(kept) < DICE:
        return replace(state, phase="roll", rolled=(), kept=kept)

    total = total_of(rules, kept)
    moon = _is_moon(rules, kept, in_one_throw=len(faces) == DICE)
    counts_as = MOON_COUNTS_AS.get(rules.scoring, total) if moon else total
    log.append(ThreesTurnEnded(seat, total, moon, counts_as))
    totals = with_entry(state.totals, seat, counts_as)
    state = replace(state, phase="roll", rolled=(), kept=(), totals=totals)
    if moon and rules.scoring == "tally":
        return rounds.award(rules, state, (seat,), log, moon=seat)
    return state if state.to_play is not None else rounds.judge(rules, state, log)


def plain_keep(rules: ThreesRules, throw: Dice) -> Keep:
    """Every die that counts nothing, or else the lowest."""
    return Keep(zeros_in(rules, throw) or (throw.index(min(throw)),))


def _is_moon(rules: ThreesRules, kept: Dice, in_one_throw: bool) -> bool:
    allowed = rules.five_sixes == "any" or (rules.five_sixes == "first_roll" and in_one_throw)
    return allowed and kept == MOON


def _chosen(throw: Dice, move: Keep) -> tuple[int, ...]:
    positions = move.positions or _positions_of(move.faces or (), throw)
    if not positions:
        raise IllegalMove("Keep at least one die.")
    if len(set(positions)) < len(positions) or not all(0 <= p < len(throw) for p in positions):
        raise IllegalMove(
            f"The throw is {list(throw)}. Name positions from 0 to {len(throw) - 1}, each once."
        )
    return tuple(sorted(positions))


def _positions_of(faces: Dice, throw: Dice) -> tuple[int, ...]:
    free: list[int | None] = list(throw)
    for face in faces:
        if face not in free:
            raise IllegalMove(f"The throw is {list(throw)}. Keep only dice that it shows.")
        free[free.index(face)] = None
    return tuple(position for position, face in enumerate(free) if face is None)
