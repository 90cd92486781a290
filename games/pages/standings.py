"""A public league's standings, for anyone who has the link."""

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.leagues.activity import recent_matches
from games.models import League
from games.pages.tables import season_asked_for, standings_table, with_names, with_seats
from games.stats.etags import tagged

LATEST_SHOWN = 10


@require_safe
def standings_page(request: HttpRequest, slug: str) -> HttpResponseBase:
    league = get_object_or_404(League, slug=slug, public=True)
    season = season_asked_for(request, league)
    latest = with_seats(recent_matches(league, season).filter(ranked=True, voided=False))
    context = standings_table(league, season, inside=False, page=request.GET.get("page"))
    context["latest"] = with_names(latest[:LATEST_SHOWN], league, inside=False)
    response = render(request, "pages/standings.html", context)
    response["Cache-Control"] = "no-cache"
    return tagged(request, response)
