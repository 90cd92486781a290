"""A league, its members and its adjustments as JSON: the same in an answer and in an export."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Any, Literal, Self, cast
from uuid import UUID

from msgspec import Struct

from games import models
from games.leagues.access import Visit
from games.leagues.standings.table import TieBreakName
from games.models import adjustment
from players.api.shapes import Player

Role = Literal["player", "scorekeeper"]
MemberStatus = Literal["active", "pending", "suspended"]


class Season(Struct, frozen=True):
    """Both days are included, by the league's time zone. `points` are by place, first first.

    With `best_matches` or `best_nights`, only that many of each member's best earn points.
    """

    slug: str
    name: str
    starts_on: date
    ends_on: date
    points: list[int]
    minimum_matches: int
    tie_breaks: list[TieBreakName]
    best_matches: int | None
    best_nights: int | None

    @classmethod
    def of(cls, season: models.Season) -> Self:
        return cls(*(getattr(season, name) for name in cls.__struct_fields__))


class LeagueFacts(Struct, frozen=True):
    """A league. The caps are on ranked matches in a week, for a player and for a pair."""

    slug: str
    name: str
    public: bool
    time_zone: str
    needs_approval: bool
    scorekeepers_only: bool
    weekly_cap: int | None
    weekly_pair_cap: int | None
    shows_roster_names: bool
    member_reports: bool

    @classmethod
    def of(cls, league: models.League, **more: Any) -> Self:
        return cls(*(getattr(league, name) for name in LeagueFacts.__struct_fields__), **more)


class Member(Struct, frozen=True):
    """`name` is what the league calls them, and `player.name` is their account's own.

    `reference` is the club's own number for them. It is null to outsiders. The token of one who
    `manages` may run the league.
    """

    player: Player
    role: Role
    status: MemberStatus
    reference: str | None
    name: str
    manages: bool

    @classmethod
    def of(cls, member: models.Membership, is_member: bool, **more: Any) -> Self:
        return cls(
            Player.of(member.player),
            cast(Role, member.role),
            cast(MemberStatus, member.status),
            (is_member and member.reference) or None,
            member.name_for(is_member),
            member.manages,
            **more,
        )


class Adjustment(Struct, frozen=True):
    """A bonus, or a penalty if `points` is negative. `reason` is null to outsiders."""

    id: UUID
    player: Player
    name: str
    points: float
    on: date
    reason: str | None
    created_at: datetime


def shown_to(rows: Sequence[adjustment.Adjustment], visit: Visit) -> list[Adjustment]:
    members = visit.league.memberships.filter(player__in={row.player_id for row in rows})
    of_player = {member.player_id: member for member in members.select_related("player")}
    return [
        Adjustment(
            id=row.id,
            player=Player.of(of_player[row.player_id].player),
            name=of_player[row.player_id].name_for(visit.is_member),
            points=float(row.points),
            on=row.on,
            reason=row.reason if visit.is_member else None,
            created_at=row.created_at,
        )
        for row in rows
    ]
