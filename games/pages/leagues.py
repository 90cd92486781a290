"""A league's public pages: the list of leagues, its standings and its records."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from games.leagues.access import visible_leagues
from games.leagues.filters import PARAMETERS, Filter
from games.leagues.seasons import current_season
from games.leagues.standings.roster import roster_of
from games.leagues.statistics.cache import tally_of
from games.leagues.statistics.positions import PositionResults
from games.leagues.statistics.tally import LeagueRecord
from games.models import League
from games.pages.league_pages import league_page, public_filter, show
from games.pages.programme import tonight
from games.pages.tables import standings_table, with_seats
from players.name_search import SearchKey
from players.names import isolated

LEAGUES_A_PAGE = 100


@require_safe
def league_list(request: HttpRequest) -> HttpResponse:
    leagues = visible_leagues(None).order_by(SearchKey("name"), "id")
    page = Paginator(leagues, LEAGUES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "pages/leagues.html", {"page": page})


LATEST_SHOWN = 10


@league_page
def standings_page(request: HttpRequest, league: League) -> HttpResponse:
    context = _table(request, league)
    counted = context["filter"].counted(league.id).order_by("-played_at", "-created_at")
    context["latest"] = with_seats(
        counted.only("played_at")[:LATEST_SHOWN], league, is_member=False
    )
    context["tonight"] = tonight(league)
    return show(request, league, "pages/standings.html", tab="Standings", **context)


@xframe_options_exempt
@league_page
def embed_page(request: HttpRequest, league: League) -> HttpResponse:
    """The one page that may be framed. It has no form and reads no cookie."""
    return show(request, league, "pages/embed.html", **_table(request, league))


def _table(request: HttpRequest, league: League) -> dict[str, Any]:
    """The current season's, unless the address has a filter. `season=` is all time."""
    asked = not request.GET.keys().isdisjoint(PARAMETERS)
    filter = public_filter(request, league) if asked else Filter(current_season(league))
    table = standings_table(league, filter, is_member=False, page=request.GET.get("page"))
    return table | {"filter": filter}


TITLES = {
    "best_turn": "Best turn",
    "most_perfect_zeros": "Most perfect zeros",
    "longest_streak": "Longest winning streak",
    "biggest_upset": "Biggest upset",
    "luckiest_match": "Luckiest match",
    "unluckiest_match": "Unluckiest match",
}
WON = {"tally": "took the mark", "lives": "kept their life", "total": "had the lowest total"}


class Shown(NamedTuple):
    title: str
    held: LeagueRecord | None
    feat: str


@league_page
def records_page(request: HttpRequest, league: League) -> HttpResponse:
    filter = public_filter(request, league)
    context = records_of(league, filter, is_member=False)
    context |= {"filter": filter, "season": filter.season}
    context["seasons"] = league.seasons.order_by("-starts_on")
    return show(request, league, "pages/records.html", tab="Records", **context)


def records_of(league: League, filter: Filter, is_member: bool) -> dict[str, Any]:
    """The context of leagues/records.html."""
    tally = tally_of(league, filter)
    labels = {id: member.label for id, member in roster_of(league, is_member).items()}
    records = tally.book.records(labels)
    held = {title: getattr(records, name) for name, title in TITLES.items()}
    tables: dict[str, list[PositionResults]] = {}
    for row in tally.positions.results():
        tables.setdefault(f"At a table of {row.seats}: who {WON[row.scoring]}", []).append(row)
    return {
        "has_matches": bool(tally.careers),
        "records": [Shown(title, each, _feat(each, labels)) for title, each in held.items()],
        "positions": list(tables.items()),
    }


def _feat(record: LeagueRecord | None, labels: Mapping[UUID, str]) -> str:
    if record is None:
        return ""
    value, plural = record.value, "" if record.value == 1 else "s"
    match record.unit:
        case "total":
            return f"A total of {value}"
        case "turns":
            return f"{value} turn{plural} with a total of 0"
        case "wins":
            return f"{value} win{plural} in a row"
        case "rating":
            beaten = isolated(labels.get(record.opponent or record.player, "a member"))
            return f"Beat {beaten}, who was rated {value:.1f} higher"
    if record.unit == "points":
        return f"The dice {'saved' if value >= 0 else 'cost'} them {abs(value):.2f} points"
    return f"The dice {'won' if value >= 0 else 'lost'} them {abs(value):.2f} rounds"
