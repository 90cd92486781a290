"""Reading a league's changes: the same in its list and in its stream."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Literal, cast
from uuid import UUID

from django.db.models import QuerySet
from msgspec import Struct

from games import models
from games.leagues.access import Visit
from games.models import league_change
from players.core.db import prepared

ChangeType = Literal[
    "result", "voided", "restored", "reopened", "adjusted", "members", "settings", "tournament"
]

LATEST = """
    SELECT id, (SELECT coalesce(max(number), 0) FROM games_leaguechange WHERE league_id = l.id)
    FROM unnest(%s::bigint[]) l (id)
"""


class LeagueChange(Struct, frozen=True):
    """Numbers rise in the order of commit, with no gap. `match` is null if you may not see it."""

    number: int
    type: ChangeType
    at: datetime
    match: UUID | None
    tournament: UUID | None


def changes_after(league: models.League, number: int) -> QuerySet[league_change.LeagueChange]:
    return league.changes.filter(number__gt=number).order_by("number")


def as_seen(visit: Visit, rows: Sequence[league_change.LeagueChange]) -> list[LeagueChange]:
    seen = {row.match_id for row in rows if row.match_id}
    if seen and not visit.is_member:
        public = visit.matches().filter(id__in=seen)
        seen = set(public.values_list("id", flat=True))
    return [
        LeagueChange(
            cast(int, row.number),
            cast(ChangeType, row.type),
            row.at,
            row.match_id if row.match_id in seen else None,
            row.tournament,
        )
        for row in rows
    ]


def latest_numbers(league_ids: Collection[int]) -> dict[int, int]:
    """Of each league's last change, or 0."""
    return dict(prepared.rows(LATEST, [list(league_ids)])) if league_ids else {}
