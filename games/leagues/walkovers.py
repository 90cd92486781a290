"""Walkovers: tables at which absences have left one player, who gets a win's points.

Nothing is stored. They follow from the tables, so putting someone back takes one away.
"""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import F, OuterRef, Subquery
from django.db.models.functions import Coalesce

from games.leagues.filters import Filter
from games.models import Entrant, Table, Tournament
from games.models.match import IsAny


class Walkover(NamedTuple):
    player_id: UUID
    #: Its round's deadline, or else its round's start. This decides its season.
    at: datetime
    tournament: UUID
    table: UUID


def walkovers_in(league_id: int, filter: Filter) -> list[Walkover]:
    """Those that count in the league's standings, earliest first."""
    tables = Table.objects.annotate(at=Coalesce("round__closes_at", "round__started_at")).filter(
        filter.span.holds("at"),
        round__tournament__league=league_id,
        round__tournament__walkovers_count=True,
        round__tournament__counts=True,
        round__started_at__isnull=False,
        absent_ids__len__gt=0,
        entrant_ids__len=F("absent_ids__len") + 1,
    )
    # A result can be voided, but nothing else would take a cancelled tournament's walkovers away.
    tables = tables.exclude(round__tournament__status=Tournament.Status.CANCELLED)
    if filter.tournament:
        tables = tables.filter(round__tournament=filter.tournament)
    if filter.variant:
        tables = tables.filter(round__tournament__variant=filter.variant)
    alone = Entrant.objects.filter(IsAny(F("id"), OuterRef("entrant_ids"))).exclude(
        IsAny(F("id"), OuterRef("absent_ids"))
    )
    rows = tables.annotate(player=Subquery(alone.values("player"))).order_by("at", "id")
    return list(map(Walkover._make, rows.values_list("player", "at", "round__tournament", "id")))
