"""A player's skill, and what a match does to it by openskill's Plackett-Luce model."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import Self

import openskill
from msgspec import Struct
from openskill.models import PlackettLuce, PlackettLuceRating

from games.strategy.figures import tidy

MODEL = PlackettLuce()
#: An export says this, since another version may come to other figures.
RATED_BY = f"openskill {openskill.__version__}"


class Skill(Struct, frozen=True, array_like=True, gc=False):
    """All that the model knows of a player, so ratings can be taken up where they were left."""

    mu: float = MODEL.mu
    sigma: float = MODEL.sigma

    @property
    def rating(self) -> float:
        """A cautious estimate: the mean less three deviations, so a newcomer starts at 0."""
        return round(100 * (self.mu - 3 * self.sigma)) / 100

    @property
    def mean(self) -> float:
        return tidy(self.mu, 4)

    @property
    def deviation(self) -> float:
        return tidy(self.sigma, 4)


class ScratchTeams(list[list[PlackettLuceRating]]):
    """Filled in anew for each match, so the model may write on them.

    Making its players, each with a UUID, and copying them would take longer than rating them.
    """

    def __deepcopy__(self, memo: object) -> Self:
        return self


@cache
def _teams_of_one(count: int) -> ScratchTeams:
    return ScratchTeams([MODEL.rating()] for _ in range(count))


_teams_in_use = threading.Lock()


def skills_after(before: Sequence[Skill], places: list[int]) -> list[Skill]:
    """Matches must be rated in the order of play."""
    with _teams_in_use:
        teams = _teams_of_one(len(before))
        for [player], skill in zip(teams, before, strict=True):
            player.mu, player.sigma = skill.mu, skill.sigma
        return [Skill(rated.mu, rated.sigma) for [rated] in MODEL.rate(teams, ranks=[*places])]
