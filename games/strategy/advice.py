"""What to keep of a throw."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from games.rules.threes.options import ThreesRules
from games.rules.threes.state import State
from games.rules.value import Dice, Value
from games.strategy.figures import tidy
from games.strategy.odds import mean_totals
from games.strategy.spots import TurnRules, keeps
from games.strategy.tables import situation, table


class KeepOption(Value, frozen=True):
    """A set of faces that may be kept.

    `chance` is that of earning the round's mark, or with lives of losing none, if everyone plays
    best from here; it is null when totals are added up. `mean_total` is the mean of the turn's
    total if the rest of it is played for the lowest mean.
    """

    faces: Dice
    chance: float | None
    mean_total: float


class Choice(NamedTuple):
    faces: Dice
    spot: int
    #: A chance, or minus a mean total.
    worth: float


def advise(rules: ThreesRules, state: State) -> list[KeepOption]:
    means, has_chances = mean_totals(rules), rules.scoring != "total"
    return [
        KeepOption(faces, tidy(worth) if has_chances else None, tidy(means[spot]))
        for faces, spot, worth in best_first(rules, state)
    ]


def best_first(rules: ThreesRules, state: State) -> list[Choice]:
    """Every keep of the waiting throw."""
    if rules.scoring == "total":
        return lowest_mean_first(rules, state)
    now = situation(rules, state)
    worth = table(now.rules, now.round_state).worth[:, now.row]
    return _ranked(now.rules.turn, state, worth.tolist())


def lowest_mean_first(rules: ThreesRules, state: State) -> list[Choice]:
    return _ranked(TurnRules.of(rules), state, [-mean for mean in mean_totals(rules)])


def _ranked(rules: TurnRules, state: State, worth: Sequence[float]) -> list[Choice]:
    choices = [Choice(faces, spot, worth[spot]) for faces, spot in keeps(rules, state)]
    return sorted(choices, key=attrgetter("worth"), reverse=True)
