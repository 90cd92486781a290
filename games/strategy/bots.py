"""Who can take a seat in place of a person, game by game."""

from collections.abc import Collection, Iterator
from typing import Any, Protocol

from games.rules.game import Awaited
from games.rules.moves import Move, Roll
from games.rules.options import Fault
from games.rules.threes.moves import Keep
from games.rules.threes.options import ThreesRules
from games.rules.threes.state import State
from games.rules.threes.turn import total_of
from games.rules.value import Dice
from games.strategy.advice import best_first, lowest_mean_first
from games.strategy.odds import mean_totals
from games.strategy.tables import build_tables

LEVELS = ("easy", "steady", "perfect")
#: Bots play on among themselves once the people are out, and all within one request.
HIGHEST_TARGET = 10


class Bots(Protocol):
    def faults(self, rules: Any) -> Iterator[Fault]:
        """Why bots will not play by these rules."""

    def prepare(self, rules: Any, seat_count: int, levels: Collection[str]) -> None:
        """Do the slow work that `move` needs, so that it is not done under a lock."""

    def move(self, level: str, rules: Any, state: Any, awaited: Awaited) -> Move:
        """Always the same move in the same state. A bot sees only what everyone sees."""


class ThreesBots:
    def faults(self, rules: ThreesRules) -> Iterator[Fault]:
        if rules.target > HIGHEST_TARGET:
            yield Fault(("target",), f"With bots, the target is at most {HIGHEST_TARGET}.")

    def prepare(self, rules: ThreesRules, seat_count: int, levels: Collection[str]) -> None:
        mean_totals(rules)
        if "perfect" in levels and rules.scoring != "total":
            build_tables(rules, seat_count)

    def move(self, level: str, rules: ThreesRules, state: State, awaited: Awaited) -> Move:
        if state.phase != "keep":
            return Roll()
        if level == "easy":
            return Keep(faces=beginners_keep(rules, state.rolled))
        ranking = lowest_mean_first if level == "steady" else best_first
        return Keep(faces=ranking(rules, state)[0].faces)


def beginners_keep(rules: ThreesRules, throw: Dice) -> Dice:
    """Every die that counts two or less, or else the lowest."""
    return tuple(face for face in throw if total_of(rules, (face,)) <= 2) or (min(throw),)


BOTS: dict[str, Bots] = {"threes": ThreesBots()}
