"""What a host asks for when creating a match."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from uuid import UUID

from games.models.tournament import Table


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
    #: False asks for a friendly, which a league keeps but does not count.
    ranked: bool | None = None
    reference: str = ""
    #: The host uses none of a scorekeeper's powers, even if it has them.
    as_player: bool = False
    #: The request had a `rules` field, even an empty one.
    names_rules: bool = False
    #: The server's own programs, such as the demo, may date a match whose dice the server throws.
    dates_any_dice: bool = True
    late_arrivals: bool = False
    #: The tournament's table whose match this is. `seats` are its players, in the draw's order.
    table: Table | None = None
