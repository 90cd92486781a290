"""A match and its seats at one moment, as immutable values."""

from datetime import datetime
from typing import Literal
from uuid import UUID

from msgspec import Struct

from games.rules.game import Awaited
from games.rules.referee import AnyPosition, Referee
from players.api.shapes import Kind

Status = Literal["waiting", "playing", "finished", "abandoned"]
SeatStatus = Literal["open", "invited", "in", "out", "left"]
DiceSource = Literal["server", "seeded", "real", "reported"]


class Sitter(Struct, frozen=True):
    id: UUID
    name: str
    kind: Kind
    host_id: UUID | None
    #: A bot's level.
    level: str | None


class SeatRow(Struct, frozen=True):
    number: int
    status: SeatStatus
    place: int | None
    membership_id: int | None
    player: Sitter | None
    #: The organiser's name for the player, if all who can read the match may see it.
    league_name: str | None = None

    @property
    def account_id(self) -> UUID | None:
        """Whose token acts for this seat."""
        return None if self.player is None else self.player.host_id or self.player.id

    @property
    def bot_level(self) -> str | None:
        return self.player.level if self.player else None


class MatchRow(Struct, frozen=True):
    id: UUID
    game: str
    variant: str
    host_id: UUID | None
    status: Status
    version: int
    dice: DiceSource
    listed: bool
    rematch_of_id: UUID | None
    league_id: int | None
    league: str | None
    private: bool
    scorekept: bool
    ranked: bool
    unranked_reason: str
    voided: bool
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None
    played_at: datetime | None
    deadline: datetime | None
    #: It is `scorekept`, and its host has been neither suspended nor demoted since.
    host_keeps_score: bool = False
    friendly: bool = False
    reference: str = ""
    replaces_id: UUID | None = None
    replaced_by_id: UUID | None = None
    #: Both are empty unless the secret is sealed.
    key_id: str = ""
    commitment: str = ""
    format: int = 1
    late_arrivals: bool = False
    tournament_id: UUID | None = None
    table_id: UUID | None = None

    @property
    def is_over(self) -> bool:
        return self.finished_at is not None


class Snapshot(Struct, frozen=True):
    match: MatchRow
    seats: tuple[SeatRow, ...]
    #: It holds the secret, and leaves it out of its repr.
    referee: Referee
    #: None until play starts.
    position: AnyPosition | None
    #: Its stored rules or position make no sense, so it has no position here.
    damaged: bool = False

    @property
    def awaiting(self) -> tuple[Awaited, ...]:
        return () if self.position is None else self.referee.awaiting(self.position)

    @property
    def lacks_key(self) -> bool:
        """Its secret is sealed under a key that this server does not have."""
        return self.referee.sealed

    def misses_of(self, seat: int) -> int:
        """How many moves in a row the clock has made for it."""
        misses = self.position.misses if self.position else ()
        return misses[seat] if seat < len(misses) else 0

    def seats_held_by(self, account_id: UUID) -> tuple[int, ...]:
        """Its own and its guests', and every member's if it hosts as a scorekeeper."""
        keeps_score = self.match.host_keeps_score and self.match.host_id == account_id
        return tuple(
            seat.number
            for seat in self.seats
            if seat.account_id == account_id or (keeps_score and seat.membership_id is not None)
        )

    def seats_in_held_by(self, account_id: UUID) -> tuple[int, ...]:
        held = self.seats_held_by(account_id)
        return tuple(s.number for s in self.seats if s.number in held and s.status == "in")
