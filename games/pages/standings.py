"""A league's standings: its own page, and the bare table for another site to frame."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.clickjacking import xframe_options_exempt

from games.leagues.activity import recent_matches
from games.leagues.seasons import current_season
from games.models import League
from games.pages.league_pages import league_page, show
from games.pages.programme import tonight
from games.pages.tables import season_asked_for, standings_table, with_names, with_seats

LATEST_SHOWN = 10


@league_page
def standings_page(request: HttpRequest, league: League) -> HttpResponse:
    context = _table(request, league)
    counted = recent_matches(league, context["season"]).filter(ranked=True, voided=False)
    context["latest"] = with_names(with_seats(counted)[:LATEST_SHOWN], league, inside=False)
    context["tonight"] = tonight(league)
    return show(request, league, "pages/standings.html", tab="Standings", **context)


@xframe_options_exempt
@league_page
def embed_page(request: HttpRequest, league: League) -> HttpResponse:
    """The one page that may be framed. It has no form and reads no cookie."""
    return show(request, league, "pages/embed.html", **_table(request, league))


def _table(request: HttpRequest, league: League) -> dict[str, Any]:
    """Of the current season, unless the address names one. An empty name is all time."""
    asked = "season" in request.GET
    season = season_asked_for(request, league) if asked else current_season(league)
    return standings_table(league, season, inside=False, page=request.GET.get("page"))
