"""What the templates in leagues/ need, for the public page and the organiser's dashboard."""

from typing import Any

from django.db.models import Prefetch, QuerySet
from django.http import Http404, HttpRequest

from games.leagues.seasons import season_named
from games.leagues.standings.table import standings
from games.models import League, Match, Season, Seat
from games.models.season import TieBreak, usual_points, usual_tie_breaks
from players.core.problems import Invalid


def season_asked_for(request: HttpRequest, league: League) -> Season | None:
    try:
        return season_named(league, slug) if (slug := request.GET.get("season")) else None
    except Invalid:
        raise Http404("This league has no such season.") from None


def standings_table(league: League, season: Season | None, inside: bool) -> dict[str, Any]:
    table = standings(league, season, inside)
    order = season.tie_breaks if season else usual_tie_breaks()
    return {
        "league": league,
        "season": season,
        "seasons": list(league.seasons.order_by("-starts_on")),
        "standings": table,
        "rows": [(row, row.tie_break and TieBreak(row.tie_break).label.lower()) for row in table],
        "points": season.points if season else usual_points(),
        "tie_breaks": [TieBreak(each).label.lower() for each in order],
    }


def with_seats(matches: QuerySet[Match]) -> QuerySet[Match]:
    """Each with its seats in order of place, in two statements."""
    seats = Seat.objects.select_related("player").order_by("place", "number")
    return matches.defer("position", "rules").prefetch_related(Prefetch("seats", seats))
