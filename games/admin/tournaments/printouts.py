"""A round on paper: who sits where, for the wall, and a score slip for each table."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse

from games.admin.tournaments.pages import night_or_404, show
from games.models import League
from games.pages.draws import Draw
from games.pages.variants import SCORE_SHEETS
from players.names import sort_key

#: Rounds of dice that a slip has columns for. A longer match goes on overleaf.
MOST_COLUMNS = 12


def lists_page(
    request: HttpRequest, league: League, tournament_id: UUID, number: int
) -> HttpResponse:
    context = _round(league, tournament_id, number)
    drawn = context["drawn"]
    seats = [(person.name, each.table.number) for each in drawn.tables for person in each.people]
    seats += [(person.name, "bye") for person in drawn.byes]
    seats.sort(key=lambda seat: sort_key(seat[0]))
    return show(request, league, "lists", title="Table lists", seats=seats, **context)


def slips_page(
    request: HttpRequest, league: League, tournament_id: UUID, number: int
) -> HttpResponse:
    context = _round(league, tournament_id, number)
    variant = context["night"].variant
    sheet = SCORE_SHEETS[variant.game](variant.parsed_rules())
    columns = sheet.rows[:MOST_COLUMNS]
    return show(
        request, league, "slips", title="Score slips", sheet=sheet, columns=columns, **context
    )


def _round(league: League, tournament_id: UUID, number: int) -> dict[str, Any]:
    night = night_or_404(league, tournament_id)
    if (drawn := Draw(night, inside=True).numbered(number)) is None:
        raise Http404("That round has not been drawn.")
    return {"night": night, "drawn": drawn}
