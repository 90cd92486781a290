"""The Statistics tab, a member's page, and the downloads. Each is of a season or a tournament."""

from typing import Any
from uuid import UUID

from django.contrib import admin
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.template.defaultfilters import date
from django.template.response import TemplateResponse
from django.utils.http import urlencode

from games.admin.leagues.match_rows import first_of
from games.admin.leagues.pages import matches_of_player, page_of, tabs
from games.admin.statistics.charts import Chart, line_chart, spread_chart
from games.leagues.exports.downloads import STATISTICS, Export
from games.leagues.standings.roster import roster_of
from games.leagues.statistics.cache import tally_of
from games.leagues.statistics.coverage import Coverage, tournament_with
from games.leagues.statistics.member import MemberStats, member_stats
from games.models import League
from games.pages.leagues import records_of
from games.pages.tables import season_asked_for
from players.core.problems import Invalid, NotFound

MEMBERS_A_PAGE, MATCHES_SHOWN, TOURNAMENTS_OFFERED = 100, 20, 200


def statistics_page(request: HttpRequest, league: League) -> HttpResponse:
    coverage = _asked_for(request, league)
    tally, roster = tally_of(coverage), roster_of(league, inside=True)
    played = [id for id in roster if id in tally.careers]
    listed = Paginator(played, MEMBERS_A_PAGE).get_page(request.GET.get("page"))
    return _show(
        request,
        coverage,
        "league",
        title="Statistics",
        **records_of(coverage, inside=True),
        listed=listed,
        members=[(roster[id], tally.totals.records[id], tally.careers[id]) for id in listed],
    )


def member_page(request: HttpRequest, league: League) -> HttpResponse:
    coverage = _asked_for(request, league)
    try:
        member = member_stats(coverage, UUID(request.GET.get("player", "")), inside=True)
    except (ValueError, NotFound):
        raise Http404("This league has no such member.") from None
    latest = coverage.matches().filter(seats__player=member.player).order_by("-played_at", "-id")
    counts = (
        zip(member.threes.total_counts, member.perfect_counts, strict=True) if member.threes else ()
    )
    return _show(
        request,
        coverage,
        "member",
        title=member.name,
        member=member,
        charts=_charts(member, league),
        totals=[(total, both) for total, both in enumerate(counts) if max(both) >= 0.05],
        matches=first_of(league, latest, MATCHES_SHOWN),
        all_matches=f"{matches_of_player(league, coverage.season)}{member.player}",
    )


def download(request: HttpRequest, league: League) -> HttpResponseBase:
    if (kind := request.GET.get("as", "stats")) not in STATISTICS:
        raise Http404(f"Download as one of {', '.join(STATISTICS)}.")
    return Export.of(kind, _asked_for(request, league)).response()


PAGES = {
    "statistics": statistics_page,
    "member-statistics": member_page,
    "download-statistics": download,
}


def _asked_for(request: HttpRequest, league: League) -> Coverage:
    try:
        id = request.GET.get("tournament")
        tournament = tournament_with(league, UUID(id)) if id else None
    except (ValueError, Invalid):
        raise Http404("This league has no such tournament.") from None
    return Coverage(league, season_asked_for(request, league), tournament=tournament)


def _show(request: HttpRequest, coverage: Coverage, template: str, **context: Any) -> HttpResponse:
    league, season, tournament = coverage.league, coverage.season, coverage.tournament
    chosen = {"season": season and season.slug, "tournament": tournament and tournament.id}
    query = urlencode({name: str(value or "") for name, value in chosen.items()})
    offered = list(league.tournaments.exclude(started_at=None)[:TOURNAMENTS_OFFERED])
    context |= {
        "season": season,
        "seasons": league.seasons.order_by("-starts_on"),
        "tournament": tournament,
        "tournaments": [tournament, *offered]
        if tournament and tournament not in offered
        else offered,
        "chosen": query,
        "member_page": f"{page_of(league, 'member_statistics')}?{query}&player=",
    }
    around = admin.site.each_context(request) | tabs(league, "Statistics")
    return TemplateResponse(request, f"admin/statistics/{template}.html", around | context)


def _charts(member: MemberStats, league: League) -> dict[str, Chart]:
    charts, history = {}, member.history
    if len(history) > 1:
        first, last = (date(history[n].played_at.astimezone(league.zone), "j M Y") for n in (0, -1))
        ratings, forms = [each.rating for each in history], [each.form for each in history]
        said = f"Rating after each match, from {ratings[0]:.1f} to {ratings[-1]:.1f}."
        charts["rating"] = line_chart(said, ratings, (first, last))
        said = f"The share of the last ten matches that were won. The latest is {forms[-1]:.0%}."
        charts["form"] = line_chart(said, forms, (first, last), shares=True)
    if member.threes and member.threes.turns:
        said = "How many turns had each total, beside what perfect play would expect."
        charts["spread"] = spread_chart(said, member.threes.total_counts, member.perfect_counts)
    return charts
