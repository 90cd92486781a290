"""Bonuses and penalties as JSON: the same in their list and in an export."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from uuid import UUID

from django.db.models import QuerySet
from msgspec import Struct

from games.leagues.standings.window import Window
from games.leagues.visits import Visit
from games.models import League, adjustment
from players.api.shapes import Player


class Adjustment(Struct, frozen=True):
    """A bonus, or a penalty if `points` is negative. `reason` is null to outsiders."""

    id: UUID
    player: Player
    name: str
    points: float
    on: date
    reason: str | None
    created_at: datetime


def adjustments_in(league: League, span: Window) -> QuerySet[adjustment.Adjustment]:
    """Each counts at the midnight that begins its day."""
    rows = league.adjustments.all()
    if span.since:
        rows = rows.filter(on__gte=_first_day_from(span.since, league))
    return rows.filter(on__lt=_first_day_from(span.until, league)) if span.until else rows


def shown_to(rows: Sequence[adjustment.Adjustment], visit: Visit) -> list[Adjustment]:
    members = visit.league.memberships.filter(player__in={row.player_id for row in rows})
    of_player = {member.player_id: member for member in members.select_related("player")}
    return [
        Adjustment(
            id=row.id,
            player=Player.of(of_player[row.player_id].player),
            name=of_player[row.player_id].name_for(visit.inside),
            points=float(row.points),
            on=row.on,
            reason=row.reason if visit.inside else None,
            created_at=row.created_at,
        )
        for row in rows
    ]


def _first_day_from(moment: datetime, league: League) -> date:
    """The first of the league's days to begin at or after this moment."""
    just_before = (moment.astimezone(UTC) - timedelta.resolution).astimezone(league.zone)
    return just_before.date() + timedelta(days=1)
