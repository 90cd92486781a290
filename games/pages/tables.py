"""What the templates in leagues/ need, for the public page and the organiser's dashboard."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.core.paginator import Page, Paginator

from games.leagues.filters import Filter
from games.leagues.standings.roster import roster_of
from games.leagues.standings.table import standings_of
from games.models import League, Match, Seat
from games.models.season import TieBreak, usual_points, usual_tie_breaks
from players.core.db.retries import give_back_the_connection
from players.core.pauses import with_pauses

ROWS_A_PAGE = 500


class PausingPage(Page):  # type: ignore[type-arg]
    """Rendering hundreds of rows takes a while, in which others get their turn."""

    def __iter__(self) -> Iterator[Any]:
        give_back_the_connection()
        return with_pauses(self.object_list)


def standings_table(
    league: League,
    filter: Filter,
    is_member: bool,
    *,
    page: str | int | None = None,
    rows_a_page: int | None = None,
) -> dict[str, Any]:
    table, roster = standings_of(league, filter, is_member), roster_of(league, is_member)
    season = filter.season
    labels = {id: member.label for id, member in roster.items()}
    shown = Paginator(table, rows_a_page or ROWS_A_PAGE).get_page(page)
    rows = [
        (row, labels.get(row.player.id, row.name), row.tie_break and _said(row.tie_break))
        for row in shown
    ]
    order = season.tie_breaks if season else usual_tie_breaks()
    return {
        "league": league,
        "season": season,
        "seasons": list(league.seasons.order_by("-starts_on")),
        "standings": table,
        "labels": labels,
        "rows": PausingPage(rows, shown.number, shown.paginator),
        "points": season.points if season else usual_points(),
        "tie_breaks": [_said(each) for each in order],
    }


def with_seats(matches: Iterable[Match], league: League, is_member: bool) -> list[Match]:
    """For leagues/seats.html, each gets `seated`: its places, with the league's names."""
    if not (found := list(matches)):
        return []
    roster = roster_of(league, is_member)
    seated = {match.id: vars(match).setdefault("seated", []) for match in found}
    seats = Seat.objects.filter(match__in=seated).order_by("place", "number")
    for match_id, place, id, name in seats.values_list("match", "place", "player", "player__name"):
        seated[match_id].append((place, roster[id].label if id in roster else name))
    return found


def _said(tie_break: str) -> str:
    return str(TieBreak(tie_break).label).lower()
