"""Ratings, by openskill's Plackett-Luce model with its usual settings."""

from collections.abc import Sequence

import openskill
from msgspec import Struct
from openskill.models import PlackettLuce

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
        return round(self.mu - 3 * self.sigma, 2) + 0.0


def skills_after(before: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Matches must be rated in the order of play."""
    teams = [[MODEL.rating(skill.mu, skill.sigma)] for skill in before]
    return [Skill(rated.mu, rated.sigma) for [rated] in MODEL.rate(teams, ranks=list(places))]
