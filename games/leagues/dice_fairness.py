"""Whether each face has come up about as often as it should."""

import math
from collections import Counter
from dataclasses import dataclass

from django.db.models import QuerySet

from games.leagues.filters import EVERYTHING, Filter
from games.models import League, Match
from games.stats.batches import ids_in_batches
from players.core.db import prepared
from players.core.db.retries import give_back_the_connection

#: Ten of each face are expected by then, which is enough for the test to mean something.
FEWEST_DICE = 60
UNUSUAL, SUSPECT = 0.01, 0.001
FACES = """
    SELECT played.dice, face, count(*) FROM unnest(%b::uuid[]) wanted (id),
        LATERAL (SELECT dice FROM games_match WHERE id = wanted.id OFFSET 0) played,
        LATERAL (SELECT dice FROM games_roll WHERE match_id = wanted.id OFFSET 0) roll,
        unnest(roll.dice) face
    GROUP BY 1, 2
"""
SOURCES = (Match.Dice.SERVER.value, Match.Dice.REAL.value)


@dataclass(frozen=True)
class Fairness:
    source: str
    #: For the faces from 1 to 6.
    counts: list[int]

    @property
    def dice(self) -> int:
        return sum(self.counts)

    @property
    def chance(self) -> float | None:
        """That fair dice would be at least this uneven, by Pearson's chi-squared test."""
        if self.dice < FEWEST_DICE:
            return None
        expected = self.dice / 6
        x = sum((count - expected) ** 2 for count in self.counts) / expected
        # With five degrees of freedom, the tail has this closed form.
        tail = math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3)
        return min(1.0, math.erfc(math.sqrt(x / 2)) + tail)

    @property
    def verdict(self) -> str:
        if self.chance is None:
            return f"Too few dice to judge. It takes {FEWEST_DICE}."
        if self.chance >= UNUSUAL:
            return "These dice look fair. The differences are no more than chance gives."
        if self.chance >= SUSPECT:
            return "A little uneven: fair dice do this less than 1 time in 100. Keep an eye on it."
        return "These dice do not look fair: fair ones do this less than 1 time in 1,000."


def matches_with_rolls(league: League, filter: Filter) -> QuerySet[Match]:
    """Those that are finished and not voided."""
    return filter.narrow(league.matches.counted()).filter(dice__in=SOURCES).order_by()


def fairness(league: League, filter: Filter = EVERYTHING) -> list[Fairness]:
    """For the server's dice and for real ones."""
    counts = Counter[tuple[str, int]]()
    for ids in ids_in_batches(matches_with_rolls(league, filter), "played_at"):
        counts.update({(source, face): n for source, face, n in prepared.rows(FACES, [ids])})
        give_back_the_connection()
    return [Fairness(source, [counts[source, face] for face in range(1, 7)]) for source in SOURCES]
