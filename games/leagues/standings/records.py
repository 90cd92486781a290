"""Adding results up, player by player."""

import heapq
from datetime import datetime
from decimal import Decimal
from uuid import UUID
from zoneinfo import ZoneInfo

from msgspec import Struct, field
from msgspec.structs import asdict

from games.leagues.standings.results import PlaceInOrder, Result
from games.leagues.standings.skills import Skill, skills_after
from games.stats.reviews.accuracy import Form, Reviewed, form_from
from games.stats.season_points import PARTS, Calendar
from games.stats.totals import mean_total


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


class BestOf(Struct, frozen=True):
    """A season's rule that only each member's best matches, or best nights, earn points."""

    count: int
    nights: bool
    time_zone: str

    @classmethod
    def of(cls, matches: int | None, nights: int | None, time_zone: str) -> "BestOf | None":
        count = matches or nights
        return cls(count, not matches, time_zone) if count else None

    def night_of(self, at: datetime, tournament: UUID | None) -> str:
        """A day's matches outside any tournament are a night too."""
        return str(tournament or at.astimezone(ZoneInfo(self.time_zone)).date())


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
    walkovers: int = 0
    #: Under a `BestOf`: a heap of what the best matches earned, or what each night did.
    best_matches: list[int] = []
    nights: dict[str, int] = {}
    #: The part of `earned` that does not count, once `Totals.drop_the_worst` has been called.
    dropped: int = 0

    @property
    def counted(self) -> int:
        return self.earned - self.dropped + self.adjusted

    @property
    def points(self) -> float:
        return round(self.counted / PARTS, 2) + 0.0

    @property
    def dropped_points(self) -> float:
        return round(self.dropped / PARTS, 2)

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

    last: PlaceInOrder | None = None
    records: dict[UUID, Record] = {}
    best_of: BestOf | None = None

    def record_of(self, player_id: UUID) -> Record:
        if (record := self.records.get(player_id)) is None:
            record = self.records[player_id] = Record(player_id, len(self.records))
        return record

    def add(self, result: Result, calendar: Calendar) -> None:
        """The next result in the order of play. A tournament's friendly earns no points."""
        records = [self.record_of(placing.player_id) for placing in result.placings]
        places = [placing.place for placing in result.placings]
        earned = calendar.parts(result.played_at, places) if result.ranked else []
        skills = skills_after([record.skill for record in records], places)
        for n, (record, placing) in enumerate(zip(records, result.placings, strict=True)):
            record.matches += 1
            record.wins += placing.place == 1
            if result.ranked:
                self._earn(record, earned[n], result.played_at, result.tournament)
            record.turns += placing.turns
            record.sum_of_totals += placing.total
            record.skill = skills[n]
            if placing.review:
                record.reviews.add(placing.review)
            for other, place in zip(records, places, strict=True):
                if other is not record:
                    record.met[other.number] = record.met.get(other.number, 0) + 1
                if placing.place < place:
                    record.beat[other.number] = record.beat.get(other.number, 0) + 1
        self.last = (result.played_at, result.created_at, result.id)

    def add_walkover(
        self, player_id: UUID, at: datetime, tournament: UUID, calendar: Calendar
    ) -> None:
        """It earns a win's points, in place of the match. It is no match and no win."""
        record = self.record_of(player_id)
        record.walkovers += 1
        self._earn(record, calendar.for_a_win(at) * PARTS, at, tournament)

    def drop_the_worst(self) -> None:
        """Once all results and walkovers are in."""
        if self.best_of:
            for record in self.records.values():
                nights = heapq.nlargest(self.best_of.count, record.nights.values())
                record.dropped = record.earned - sum(record.best_matches) - sum(nights)

    def _earn(self, record: Record, parts: int, at: datetime, tournament: UUID | None) -> None:
        record.earned += parts
        if self.best_of and self.best_of.nights:
            night = self.best_of.night_of(at, tournament)
            record.nights[night] = record.nights.get(night, 0) + parts
        elif self.best_of:
            heapq.heappush(record.best_matches, parts)
            if len(record.best_matches) > self.best_of.count:
                heapq.heappop(record.best_matches)
