"""Adding results up, player by player."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from uuid import UUID

from games.leagues.standings.points import Calendar
from games.leagues.standings.ratings import Ratings
from games.leagues.standings.results import Result


@dataclass
class Record:
    player_id: UUID
    matches: int = 0
    wins: int = 0
    points: Fraction = Fraction()
    turns: int = 0
    sum_of_totals: int = 0
    rating: float = 0.0
    #: By opponent: the matches together, and those in which this player placed above them.
    met: Counter[UUID] = field(default_factory=Counter)
    beat: Counter[UUID] = field(default_factory=Counter)

    @property
    def mean_total(self) -> float | None:
        return round(self.sum_of_totals / self.turns, 2) if self.turns else None


def records_from(results: Iterable[Result], calendar: Calendar) -> dict[UUID, Record]:
    records: dict[UUID, Record] = {}
    ratings = Ratings()
    for result in results:
        ratings.add(result)
        earned = calendar.points(result.played_at, [each.place for each in result.placings])
        for placing, points in zip(result.placings, earned, strict=True):
            if placing.player_id not in records:
                records[placing.player_id] = Record(placing.player_id)
            record = records[placing.player_id]
            record.matches += 1
            record.wins += placing.place == 1
            record.points += points
            record.turns += len(placing.totals)
            record.sum_of_totals += sum(placing.totals)
            for other in result.placings:
                if other is not placing:
                    record.met[other.player_id] += 1
                    record.beat[other.player_id] += placing.place < other.place
    for record in records.values():
        record.rating = ratings.of(record.player_id)
    return records
