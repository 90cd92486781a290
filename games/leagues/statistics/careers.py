"""What one player's turns and matches add up to, beyond their record in the standings."""

import math
from datetime import datetime
from uuid import UUID

from msgspec import Struct, field

from games.play.paper_results import HIGHEST_TURN
from games.rules.threes.options import ThreesRules
from games.strategy.odds import odds


class Outing(Struct, array_like=True, gc=False):
    """One of a player's matches."""

    match: UUID
    played_at: datetime
    place: int
    seats: int
    #: Afterwards.
    rating: float
    turns: int = 0
    sum_of_totals: int = 0


class Career(Struct, array_like=True, gc=False):
    rounds_won: int = 0
    roll_offs: int = 0
    moons: int = 0
    total_counts: list[int] = field(default_factory=lambda: [0] * (HIGHEST_TURN + 1))
    face_counts: list[int] = field(default_factory=lambda: [0] * 6)
    #: Wins in a row up to now, or losses in a row as a number below zero.
    streak: int = 0
    longest_wins: int = 0
    longest_losses: int = 0
    #: By the two options that change what perfect play scores: `zero_face`, `must_keep_zeros`.
    turns_by_rules: dict[tuple[int, bool], int] = {}
    outings: list[Outing] = []

    @property
    def turns(self) -> int:
        return sum(self.total_counts)

    @property
    def mean_total(self) -> float | None:
        return self._sum(power=1) / self.turns if self.turns else None

    @property
    def best_total(self) -> int | None:
        return next((total for total, count in enumerate(self.total_counts) if count), None)

    @property
    def total_deviation(self) -> float | None:
        turns = self.turns
        return math.sqrt(turns * self._sum(2) - self._sum(1) ** 2) / turns if turns else None

    def add_match(self, outing: Outing) -> None:
        self.outings.append(outing)
        self.streak = max(self.streak, 0) + 1 if outing.place == 1 else min(self.streak, 0) - 1
        self.longest_wins = max(self.longest_wins, self.streak)
        self.longest_losses = max(self.longest_losses, -self.streak)

    def add_turn(self, total: int, moon: bool, rules: ThreesRules) -> None:
        """Of the match that was added last."""
        self.total_counts[total] += 1
        self.moons += moon
        options = (rules.zero_face, rules.must_keep_zeros)
        self.turns_by_rules[options] = self.turns_by_rules.get(options, 0) + 1
        self.outings[-1].turns += 1
        self.outings[-1].sum_of_totals += total

    def perfect_counts(self) -> list[float]:
        """`total_counts` as the play with the least mean total expects them, by the same rules."""
        counts = [0.0] * len(self.total_counts)
        for (zero_face, must_keep), turns in self.turns_by_rules.items():
            spread = odds(ThreesRules(zero_face=zero_face, must_keep_zeros=must_keep)).best_spread
            counts = [count + turns * share for count, share in zip(counts, spread, strict=True)]
        return counts

    def _sum(self, power: int) -> int:
        return int(sum(total**power * count for total, count in enumerate(self.total_counts)))
