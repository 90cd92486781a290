"""The spots of a turn, and the keeps that lead from one to another.

What a turn can still become depends only on how many dice are left and on the sum of those kept.
Each such pair is a spot. The spots with no dice left are the results: a moon, then 0 to 30.
"""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from games.rules.threes.options import ThreesRules
from games.rules.threes.state import DICE, State
from games.rules.value import Dice

MOON = 0
RESULTS = 32
#: By dice left, the spot whose kept dice add up to nothing. Higher sums follow it.
FIRST_SPOT = (1, 32, 57, 76, 89, 96)
START = FIRST_SPOT[DICE]
SPOTS = START + 1


class TurnRules(NamedTuple):
    """The options that bear on a single turn."""

    zero_face: int
    must_keep_zeros: bool
    five_sixes: str

    @classmethod
    def of(cls, rules: ThreesRules) -> "TurnRules":
        return cls(rules.zero_face, rules.must_keep_zeros, rules.five_sixes)

    def total_of(self, dice: Dice) -> int:
        return sum(dice) - self.zero_face * dice.count(self.zero_face)

    def allows_moon(self, thrown: int) -> bool:
        """Whether five 6s are a moon if the last of them come from a throw of this many dice."""
        return self.five_sixes == "any" or (self.five_sixes == "first_roll" and thrown == DICE)

    @property
    def five_sixes_spot(self) -> int:
        """No other dice add up to what five 6s do, so a spot need not remember its faces."""
        return result_of(self.total_of((6,) * DICE))


def result_of(total: int) -> int:
    """The spot of a finished turn. With lives a moon counts as -1, which gives `MOON`."""
    return FIRST_SPOT[0] + total


def spot_of(rules: TurnRules, kept: Dice) -> int:
    return FIRST_SPOT[DICE - len(kept)] + rules.total_of(kept)


def keeps(rules: TurnRules, state: State) -> list[tuple[Dice, int]]:
    """Each distinct set of faces that may be kept of the throw, and the spot that it leads to."""
    so_far, throw = rules.total_of(state.kept), state.rolled
    moon = rules.five_sixes_spot if rules.allows_moon(len(throw)) else None
    choices = _choices(rules.zero_face, rules.must_keep_zeros, tuple(sorted(throw)))
    return [(faces, MOON if spot + so_far == moon else spot + so_far) for faces, spot in choices]


@lru_cache(maxsize=1024)
def _choices(zero_face: int, must_keep_zeros: bool, throw: Dice) -> tuple[tuple[Dice, int], ...]:
    rules = TurnRules(zero_face, must_keep_zeros, "off")
    zeros = throw.count(zero_face) if must_keep_zeros else 0
    return tuple(
        (faces, FIRST_SPOT[len(throw) - count] + rules.total_of(faces))
        for count in range(1, len(throw) + 1)
        for faces in dict.fromkeys(combinations(throw, count))
        if faces.count(zero_face) >= zeros
    )
