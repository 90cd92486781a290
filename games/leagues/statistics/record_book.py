"""A league's records. One that is only equalled stays with whoever set it first."""

from collections.abc import Mapping
from datetime import datetime
from typing import Literal
from uuid import UUID

from msgspec import Struct
from msgspec.structs import astuple

from games.stats.threes.logged_matches import MatchFacts

Unit = Literal["total", "turns", "wins", "rating", "chance", "points"]


class LeagueRecord(Struct, frozen=True):
    """`player` holds it, and set it in `match`. `opponent` is the one beaten in an upset."""

    player: UUID
    name: str
    match: UUID
    played_at: datetime
    value: float
    unit: Unit
    opponent: UUID | None


class LeagueRecords(Struct, frozen=True):
    """Each is null until somebody sets it, and stays with them until it is beaten.

    `best_turn` is the lowest total, in the fewest rolls. `most_perfect_zeros` is a player's count
    of turns that totalled 0, and `longest_streak` of wins in a row. `biggest_upset` is by how much
    a winner was rated below someone they beat. The last two are a seat's `luck` in a match's
    review: in marks or lives (`chance`), or in `points` if only sums have been played.
    """

    best_turn: LeagueRecord | None = None
    most_perfect_zeros: LeagueRecord | None = None
    longest_streak: LeagueRecord | None = None
    biggest_upset: LeagueRecord | None = None
    luckiest_match: LeagueRecord | None = None
    unluckiest_match: LeagueRecord | None = None


class HeldRecord(Struct, frozen=True, array_like=True, gc=False):
    #: More is better.
    score: tuple[float, ...]
    player: UUID
    match: UUID
    played_at: datetime
    value: int | float
    unit: Unit
    opponent: UUID | None


class RecordBook(Struct):
    held: dict[str, HeldRecord] = {}

    def offer(
        self,
        record: str,
        score: tuple[float, ...],
        value: float,
        unit: Unit,
        match: MatchFacts,
        seat: int,
        opponent: UUID | None = None,
    ) -> None:
        if record not in self.held or score > self.held[record].score:
            setter = match.seats[seat].player_id, match.id, match.played_at
            self.held[record] = HeldRecord(score, *setter, value, unit, opponent)

    def records(self, names: Mapping[UUID, str]) -> LeagueRecords:
        return LeagueRecords(
            **{
                record: LeagueRecord(held.player, names[held.player], *astuple(held)[2:])
                for record, held in self.held.items()
                if held.player in names
            }
        )
