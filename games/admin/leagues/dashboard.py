"""The organiser's home: how a league stands, and what needs attention."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse

from games.admin.leagues.chart import rating_chart
from games.admin.leagues.pages import address, show
from games.leagues.activity import recent_matches, stuck_matches
from games.leagues.dice_fairness import Fairness, fairness
from games.leagues.exports.downloads import EXPORTS, league_download
from games.leagues.standings.table import Standing, head_to_head, rating_history
from games.models import League, Membership, Season
from games.pages.tables import season_asked_for, standings_table, with_seats

MATCHES_SHOWN = 10
#: The leaders that are drawn. More could not be told apart.
MOST_LINES, WIDEST_GRID = 8, 12


def dashboard_page(request: HttpRequest, league: League) -> HttpResponse:
    season = season_asked_for(request, league)
    table = standings_table(league, season, inside=True)
    leaders: list[Standing] = table["standings"]
    history = rating_history(league, season)
    lines = [(row.player.name, history.get(row.player.id, [])) for row in leaders[:MOST_LINES]]
    return show(
        request,
        league,
        "dashboard",
        title=league.name,
        tab="Dashboard",
        table=table,
        has_members=league.memberships.exists(),
        waiting=league.memberships.filter(status=Membership.Status.PENDING).count(),
        recent=with_seats(recent_matches(league, season))[:MATCHES_SHOWN],
        stuck=with_seats(stuck_matches(league))[:MATCHES_SHOWN],
        chart=rating_chart(lines, league.zone),
        grid=_grid(league, season, leaders[:WIDEST_GRID]),
        dice=[(each, _bars(each)) for each in fairness(league, season) if each.dice],
        public_url=address(request, reverse("standings", args=[league.slug])),
    )


def export(request: HttpRequest, league: League) -> HttpResponseBase:
    if (kind := request.GET.get("as", "json")) not in EXPORTS:
        raise Http404(f"Export as one of {', '.join(EXPORTS)}.")
    return league_download(league, season_asked_for(request, league), kind)


def _grid(league: League, season: Season | None, rows: list[Standing]) -> list[Any]:
    met = head_to_head(league, season)
    return [
        (row, [(other, met.get((row.player.id, other.player.id))) for other in rows])
        for row in rows
    ]


def _bars(dice: Fairness) -> list[tuple[int, int, int]]:
    """Each face, its count, and its bar's length out of 100."""
    most = max(dice.counts)
    return [(face, count, round(100 * count / most)) for face, count in enumerate(dice.counts, 1)]
