"""Adding results up, player by player, with ratings by openskill's Plackett-Luce model."""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from uuid import UUID

import openskill
from msgspec import Struct, field
from msgspec.structs import asdict
from openskill.models import PlackettLuce

from games.leagues.standings.results import PlaceInOrder, Result, Reviewed
from games.stats.reviews.accuracy import Form, form_from
from games.stats.season_points import PARTS, Calendar
from games.stats.totals import mean_total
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
        return round(self.mu - 3 * self.sigma, 2) + 0.0

    @property
    def mean(self) -> float:
        return tidy(self.mu, 4)

    @property
    def deviation(self) -> float:
        return tidy(self.sigma, 4)


def skills_after(before: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Matches must be rated in the order of play."""
    teams = [[MODEL.rating(skill.mu, skill.sigma)] for skill in before]
    return [Skill(rated.mu, rated.sigma) for [rated] in MODEL.rate(teams, ranks=list(places))]


class ReviewSums(Struct, array_like=True, gc=False):
    """The sums that `form_from` takes."""

    choices: int = 0
    mistakes: int = 0
    luck: Decimal = Decimal(0)
    rounds: int = 0
    points: Decimal = Decimal(0)
    turns: int = 0

    def add(self, review: Reviewed) -> None:
        self.choices += review.choices
        self.mistakes += review.mistakes
        if review.in_points:
            self.points += review.luck
            self.turns += review.rounds
        else:
            self.luck += review.luck
            self.rounds += review.rounds


class Record(Struct, array_like=True, gc=False):
    player_id: UUID
    #: Stands for the player in others' `met` and `beat`, which ids would make five times the size.
    number: int
    matches: int = 0
    wins: int = 0
    #: Points, in `PARTS` of a point.
    earned: int = 0
    adjusted: int = 0
    turns: int = 0
    sum_of_totals: int = 0
    skill: Skill = Skill()
    reviews: ReviewSums = field(default_factory=ReviewSums)
    #: By opponent: the matches together, and those in which this player placed above them.
    met: dict[int, int] = {}
    beat: dict[int, int] = {}
    #: The rating after each match, where it was asked for.
    history: list[tuple[datetime, float]] = []

    @property
    def points(self) -> float:
        return (self.earned + self.adjusted) / PARTS

    @property
    def rating(self) -> float:
        return self.skill.rating

    @property
    def mean_total(self) -> float | None:
        return mean_total(self.sum_of_totals, self.turns)

    @property
    def form(self) -> Form:
        return form_from(asdict(self.reviews))

    def against(self, other: "Record") -> tuple[int, int, int]:
        """The matches in which this player placed above the other, below them, and level."""
        wins, losses = self.beat.get(other.number, 0), other.beat.get(self.number, 0)
        return wins, losses, self.met.get(other.number, 0) - wins - losses


class Totals(Struct):
    """Everyone's record, after the results up to the `last` one."""

    with_history: bool = False
    last: PlaceInOrder | None = None
    records: dict[UUID, Record] = {}

    def record_of(self, player_id: UUID) -> Record:
        if player_id not in self.records:
            self.records[player_id] = Record(player_id, len(self.records))
        return self.records[player_id]

    def add(self, result: Result, calendar: Calendar) -> None:
        """The next result in the order of play. A tournament's friendly earns no points."""
        records = [self.record_of(placing.player_id) for placing in result.placings]
        places = [placing.place for placing in result.placings]
        earned = calendar.points(result.played_at, places)
        skills = skills_after([record.skill for record in records], places)
        for n, (record, placing) in enumerate(zip(records, result.placings, strict=True)):
            record.matches += 1
            record.wins += placing.place == 1
            record.earned += int(earned[n] * PARTS) if result.ranked else 0
            record.turns += placing.turns
            record.sum_of_totals += sum(placing.totals)
            record.skill = skills[n]
            if placing.review:
                record.reviews.add(placing.review)
            if self.with_history:
                record.history.append((result.played_at, record.rating))
            for other, place in zip(records, places, strict=True):
                if other is not record:
                    record.met[other.number] = record.met.get(other.number, 0) + 1
                if placing.place < place:
                    record.beat[other.number] = record.beat.get(other.number, 0) + 1
        self.last = (result.played_at, result.created_at, result.id)
