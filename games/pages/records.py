"""A league's records and its results by position: its public page, and the admin's part of it."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse

from games.leagues.standings.roster import roster_of
from games.leagues.statistics.cache import tally_of
from games.leagues.statistics.coverage import Coverage
from games.leagues.statistics.positions import PositionResults
from games.leagues.statistics.record_book import LeagueRecord
from games.models import League
from games.pages.league_pages import league_page, show
from games.pages.tables import season_asked_for
from players.names import isolated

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
    season = season_asked_for(request, league)
    context = records_of(Coverage(league, season), inside=False)
    context |= {"season": season, "seasons": league.seasons.order_by("-starts_on")}
    return show(request, league, "pages/records.html", tab="Records", **context)


def records_of(coverage: Coverage, inside: bool) -> dict[str, Any]:
    """The context of leagues/records.html."""
    tally = tally_of(coverage)
    labels = {id: member.label for id, member in roster_of(coverage.league, inside).items()}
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
