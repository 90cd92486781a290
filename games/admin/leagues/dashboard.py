"""The organiser's home: how a league stands, and what needs attention."""

from datetime import timedelta
from html import escape
from typing import Any
from uuid import UUID

from django.db.models import Count, F, Q
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString

from games.admin.charts import rating_chart
from games.admin.league_filter import filter_context, filtered
from games.admin.leagues.match_rows import first_of
from games.admin.leagues.pages import back_to, matches_of_player, show
from games.leagues.activity import recent_matches, stuck_matches
from games.leagues.dice_fairness import Fairness, fairness, matches_with_rolls
from games.leagues.exports.downloads import EXPORTS, Export
from games.leagues.filters import Filter
from games.leagues.standings.ratings import ratings_of
from games.leagues.standings.table import Meetings, Standing, head_to_head
from games.models import Entrant, League, Membership, Report
from games.pages.league_pages import address, chosen_in
from games.pages.programme import running, tonight
from games.pages.tables import standings_table
from games.tournaments.fixtures import overdue_tables
from players.names import isolated

MATCHES_SHOWN, ROWS_A_PAGE = 10, 50
#: The dice of more matches than this are counted only when the organiser asks.
DICE_COUNTED_UNASKED = 100
DISPUTED_FOR = timedelta(days=7)
#: The leaders that are drawn. More could not be told apart.
MOST_LINES, WIDEST_GRID = 8, 12


@filtered("page", "dice")
def dashboard_page(request: HttpRequest, league: League, filter: Filter) -> HttpResponse:
    page = request.GET.get("page")
    table = standings_table(league, filter, is_member=True, page=page, rows_a_page=ROWS_A_PAGE)
    labels: dict[UUID, str] = table["labels"]
    leaders: list[Standing] = table["standings"]
    names = {row.player.id: labels[row.player.id] for row in leaders[:WIDEST_GRID]}
    waiting = league.memberships.filter(status=Membership.Status.PENDING).count()
    return show(
        request,
        league,
        "dashboard",
        title=league.name,
        tab="Dashboard",
        **{name: table[name] for name in table.keys() - {"league", "season"}},
        **filter_context(request, filter),
        tonight=tonight(league),
        has_members=bool(labels or waiting),
        waiting=waiting,
        reports=_count_reports(league),
        **_overdue(league, labels),
        recent=first_of(league, recent_matches(league, filter), MATCHES_SHOWN),
        stuck=first_of(league, stuck_matches(league), MATCHES_SHOWN),
        chart=rating_chart(ratings_of(league, filter), [*names.items()][:MOST_LINES], league.zone),
        grid=_grid(league, filter, names),
        member_matches=matches_of_player(league, chosen_in(request)),
        back_here=back_to(request.get_full_path()),
        dice=_dice(league, filter, is_asked_for="dice" in request.GET),
        public_url=address(request, reverse("standings", args=[league.slug])),
    )


@filtered("as", after_a_slip="statistics")
def export(request: HttpRequest, league: League, filter: Filter) -> HttpResponseBase:
    if (kind := request.GET.get("as", "json")) not in EXPORTS:
        raise Http404(f"Export as one of {', '.join(EXPORTS)}.")
    return Export(league, kind, filter).response()


def _count_reports(league: League) -> dict[str, int]:
    """How many are pending, and how many an opponent has lately rejected."""
    disputed = Q(status=Report.Status.REJECTED, decided_at__gt=timezone.now() - DISPUTED_FOR)
    disputed &= Q(seats__is_sender=False, seats__player=F("decider__player"))
    found = league.reports.filter(Q(status=Report.Status.PENDING) | disputed)
    return dict(found.values_list("status").annotate(Count("id", distinct=True)))


def _overdue(league: League, labels: dict[UUID, str]) -> dict[str, Any]:
    if not running(league).exists():
        return {}
    tables = list(overdue_tables(league)[:MATCHES_SHOWN])
    entrants = Entrant.objects.filter(id__in=[id for table in tables for id in table.present_ids])
    names = {id: labels.get(player) for id, player in entrants.values_list("id", "player")}
    return {
        "overdue": [(each, [*map(names.get, each.present_ids)]) for each in tables],
        "overdue_count": tables and overdue_tables(league).count(),
    }


def _grid(league: League, filter: Filter, names: dict[UUID, str]) -> list[Any]:
    met = head_to_head(league, filter, among=list(names))
    said = {id: isolated(name) for id, name in names.items()}
    return [
        (name, [_cell(said, one, other, met.get((one, other))) for other in names])
        for one, name in names.items()
    ]


def _cell(names: dict[UUID, str], one: UUID, other: UUID, met: Meetings | None) -> SafeString:
    """In Python, since a template is slow over a whole grid of them."""
    if met is None:
        return SafeString('<td class="self"></td>' if one == other else "<td></td>")
    look = "ahead" if met.wins > met.losses else "behind" if met.wins < met.losses else ""
    figures = f"{met.wins} above, {met.losses} below, {met.ties} level"
    title = escape(f"{names[one]} against {names[other]}: {figures}")
    return SafeString(f'<td class="{look}" title="{title}">{met.wins}\u2013{met.losses}</td>')


def _dice(league: League, filter: Filter, is_asked_for: bool) -> list[Any] | None:
    """None if they have not been counted."""
    if not is_asked_for and matches_with_rolls(league, filter)[DICE_COUNTED_UNASKED:].exists():
        return None
    return [(each, _bars(each)) for each in fairness(league, filter) if each.dice]


def _bars(dice: Fairness) -> list[tuple[int, int, int]]:
    """Each face, its count, and its bar's length out of 100."""
    most = max(dice.counts)
    return [(face, count, round(100 * count / most)) for face, count in enumerate(dice.counts, 1)]
