"""The Statistics tab and a member's page, under any filter."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.template.defaultfilters import date
from django.template.response import TemplateResponse

from games.admin.charts import Chart, line_chart, spread_chart
from games.admin.league_filter import filtered, form_context
from games.admin.leagues.match_rows import first_of
from games.admin.leagues.pages import matches_of_player, page_of, tabs
from games.leagues.filters import Filter
from games.leagues.standings.roster import roster_of
from games.leagues.statistics.cache import tally_of
from games.leagues.statistics.documents import MemberStats, member_stats
from games.models import League
from games.pages.league_pages import chosen_in
from games.pages.leagues import records_of
from games.rules.registry import RANKED_GAMES
from players.core.problems import NotFound

MEMBERS_A_PAGE, MATCHES_SHOWN = 100, 20


@filtered("page")
def statistics_page(request: HttpRequest, league: League, filter: Filter) -> HttpResponse:
    tally, roster = tally_of(league, filter), roster_of(league, is_member=True)
    played = [id for id in roster if id in tally.careers]
    listed = Paginator(played, MEMBERS_A_PAGE).get_page(request.GET.get("page"))
    return _show(
        request,
        league,
        filter,
        "league",
        title="Statistics",
        **records_of(league, filter, is_member=True),
        listed=listed,
        members=[(roster[id], tally.totals.records[id], tally.careers[id]) for id in listed],
    )


@filtered("player")
def member_page(request: HttpRequest, league: League, filter: Filter) -> HttpResponse:
    try:
        member = member_stats(league, filter, UUID(request.GET.get("player", "")), is_member=True)
    except (ValueError, NotFound):
        raise Http404("This league has no such member.") from None
    played = replace(filter, player_id=member.player).counted(league.id)
    counts = (
        zip(member.threes.total_counts, member.perfect_counts, strict=True) if member.threes else ()
    )
    return _show(
        request,
        league,
        filter,
        "member",
        title=member.name,
        member=member,
        charts=_charts(member, league),
        totals=[(total, both) for total, both in enumerate(counts) if max(both) >= 0.05],
        matches=first_of(league, played.order_by("-played_at", "-id"), MATCHES_SHOWN),
        all_matches=f"{matches_of_player(league, chosen_in(request))}{member.player}",
    )


PAGES = {"statistics": statistics_page, "member-statistics": member_page}


def _show(
    request: HttpRequest, league: League, filter: Filter, template: str, **context: Any
) -> HttpResponse:
    context |= form_context(request, league, filter, league.matches.filter(game__in=RANKED_GAMES))
    context["member_page"] = f"{page_of(league, 'member_statistics')}?{context['chosen']}&player="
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
