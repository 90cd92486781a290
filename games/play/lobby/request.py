"""What a host asks for when creating a match."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from uuid import UUID


@dataclass(frozen=True)
class SeatRequest:
    """A player, a guest, a bot, or with none of them an open seat."""

    player: UUID | None = None
    guest: str | None = None
    reference: str | None = None
    bot: str | None = None


@dataclass(frozen=True)
class MatchRequest:
    variant: str
    seats: list[SeatRequest]
    rules: dict[str, Any] = field(default_factory=dict)
    seed: str | None = None
    real_dice: bool = False
    league: str | None = None
    played_at: datetime | None = None
    listed: bool = False
    rematch_of: UUID | None = None
