"""The list of matches, and a match's page. Nothing here changes a match."""

from datetime import UTC
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.urls import path
from django.utils import dateformat, timezone
from django.utils.html import format_html, format_html_join

from games.admin.league_filter import form_context, without_the_slip
from games.admin.leagues.match_rows import listing
from games.admin.leagues.pages import back_to, tabs
from games.admin.leagues.screen import league_in_view
from games.admin.lists import with_id_like, words_of
from games.admin.member_names import Names, labelled, listed, name_of, set_apart
from games.admin.registry import GAME_SCREENS
from games.admin.scope import ScopedAdmin, actor_of
from games.leagues.access import leagues_run_by
from games.leagues.corrections import pushed_over_cap
from games.leagues.filters import PARAMETERS, Filter, PlayerFilterQuery
from games.leagues.members.names import seats_named
from games.matches import documents
from games.matches.snapshots import read_match
from games.models import League, Match, Seat, Variant
from games.models.match import DATE
from games.pages.league_pages import filter_in
from games.rules.registry import WORDINGS
from games.stats.batches import oldest_first
from games.stats.downloads import download
from games.stats.exports import json_with_matches
from games.stats.reviews.panel import review_panel
from players.core.problems import Invalid
from players.name_search import name_contains

FILTER = (*PARAMETERS, "player")
ABANDONED_BECAUSE = {
    "called_off": "It was called off.",
    "idle": "Nobody moved for too long.",
    "deserted": "Too few players were left.",
}


class MatchList(ChangeList):
    """Django's list, under the filter that standings, statistics and exports take."""

    def get_filters_params(self, params: Any = None) -> dict[str, Any]:
        given = super().get_filters_params(params)
        return {name: value for name, value in given.items() if name not in FILTER}

    def get_queryset(self, request: HttpRequest, exclude_parameters: Any = None) -> Any:
        filter: Filter = vars(request)["filter"]
        return filter.narrow(super().get_queryset(request, exclude_parameters))


class GameFilter(admin.ChoicesFieldListFilter):
    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any] | None:
        if games := request.GET.getlist("game__exact"):
            # A match's variant has an index, and its game has none.
            variants = Variant.objects.filter(game__in=games).values_list("id", flat=True)
            return queryset.filter(variant__in=list(variants))
        return queryset


@admin.register(Match)
class MatchAdmin(ScopedAdmin[Match]):
    league_path = "league"
    allows = ("view",)
    blurb = "Every match, roll by roll. Find one by player or date, or export them."
    actions = ["export_json"]
    change_list_template = "admin/leagues/match_list.html"
    list_display = ["when", "players", "winner", "variant_name", "league_name", "status_badge"]
    list_filter = ["status", "league", ("game", GameFilter), "voided"]
    list_select_related = ["variant", "league"]
    search_fields = ["seats__player__name"]
    search_help_text = "A player's name, or several to find where they met. An id works too."

    def within(self, leagues: QuerySet[League]) -> Q:
        # Given the ids themselves, PostgreSQL knows a small league from a large one.
        return Q(league__in=list(leagues.values_list("pk", flat=True)))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        seats = Prefetch("seats", Seat.objects.select_related("player").order_by("number"))
        matches = super().get_queryset(request).annotate(date=DATE).order_by("-date", "-id")
        return matches.defer("secret", "position").prefetch_related(seats)

    def get_list_display(self, request: HttpRequest) -> Any:
        columns = super().get_list_display(request)
        return [each for each in columns if each != "league_name" or not _league_listed(request)]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        """Each word is part of some player's name, or else the id of a player or of the match."""
        leagues = leagues_run_by(actor_of(request))
        if members := labelled(search_term, leagues):
            seats = Seat.objects.filter(player__in=[member.player_id for member in members])
            theirs = queryset.filter(league__in=[member.league_id for member in members])
            return theirs.filter(id__in=seats.values("match")), False
        for word in words_of(search_term):
            found = Seat.objects.filter(name_contains("player__name", word)).values("match")
            found = found.union(seats_named(word, leagues).values("match"))
            if by_id := with_id_like(word):
                of_player = Seat.objects.filter(with_id_like(word, "player__id")).values("match")
                found = found.union(of_player, Match.objects.filter(by_id).values("id"))
            queryset = queryset.filter(id__in=found)
        return queryset, False

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return MatchList

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        shown = super().get_changelist_instance(request)
        names = Names(*{match.league_id for match in shown.result_list})
        for match in shown.result_list:
            for seat in match.seats.all():
                seat.name = names.of_player(match.league_id, seat.player)
        return shown

    def get_urls(self) -> list[Any]:
        view = self.admin_site.admin_view(self.export_view)
        export = path("<path:object_id>/export/", view, name="games_match_export")
        return [export, *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        league = _league_listed(request)
        try:
            filter = vars(request)["filter"] = filter_in(request, league, FILTER, PlayerFilterQuery)
        except Invalid as problem:
            return without_the_slip(request, problem, request.path, request.GET.keys())
        matches = Match.objects.filter(league=league)
        context = tabs(league, "Matches") | form_context(request, league, filter, matches)
        if filter.player_id:
            member = league and league.memberships.filter(player=filter.player_id).first()
            context["title"] = f"Matches of {name_of(member) if member else 'one player'}"
        return super().changelist_view(request, context)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        match = self.object_or_404(request, object_id)
        if request.method == "POST":
            raise PermissionDenied
        return self.page(request, "admin/trey/match.html", **_match_context(request, match))

    def export_view(self, request: HttpRequest, object_id: str) -> HttpResponseBase:
        match = self.object_or_404(request, object_id)
        return json_download(f"match-{str(match.id)[:8]}", Match.objects.filter(id=match.id))

    @admin.action(description="Export as JSON", permissions=["view"])
    def export_json(self, request: HttpRequest, ticked: QuerySet[Match]) -> HttpResponseBase:
        return json_download("matches", ticked)

    @admin.display(description="Date", ordering="date")
    def when(self, match: Match) -> str:
        zone = match.league.zone if match.league else UTC
        moment = (match.played_at or match.created_at).astimezone(zone)
        return dateformat.format(moment, "j M Y, H:i T")

    @admin.display(description="Players")
    def players(self, match: Match) -> str:
        return _names(list(match.seats.all()))

    @admin.display(description="Winner")
    def winner(self, match: Match) -> str:
        return _names([seat for seat in match.seats.all() if seat.place == 1])

    @admin.display(description="Variant")
    def variant_name(self, match: Match) -> str:
        return match.variant.name

    @admin.display(description="League")
    def league_name(self, match: Match) -> str:
        return match.league.name if match.league else ""

    @admin.display(description="Status")
    def status_badge(self, match: Match) -> str:
        status = "voided" if match.voided else match.status
        unranked = " unranked" if match.league_id and not match.ranked else ""
        return format_html('<span class="badge {0}">{0}</span>{1}', status, unranked)


def json_download(name: str, matches: QuerySet[Match], **head: Any) -> StreamingHttpResponse:
    """Any number of matches, in the form that `trey verify` checks."""
    filename = f"trey-{name}-{timezone.now():%Y-%m-%d}.json"
    return download(json_with_matches(head, oldest_first(matches)), filename, "application/json")


def _league_listed(request: HttpRequest) -> League | None:
    """A superuser's whole list also holds the matches that are in no league."""
    whole_server = actor_of(request).runs_the_server and "league__id__exact" not in request.GET
    return None if whole_server else league_in_view(request)


def _names(seats: list[Any]) -> str:
    return format_html_join(", ", "<bdi>{}</bdi>", ([seat.name] for seat in seats))


def _match_context(request: HttpRequest, match: Match) -> dict[str, Any]:
    snapshot = read_match(match.id)
    screens = GAME_SCREENS[match.game]
    in_league = Names(match.league_id)
    seated = [in_league.of_player(match.league_id, seat.player) for seat in snapshot.seats]
    awaited = [set_apart(seated[each.seat]) for each in snapshot.awaiting]
    return {
        **tabs(match.league, "Matches"),
        "title": match.variant.name,
        "original": match,
        # What the API would show anyone, so that a secret or a code cannot reach the page early.
        "shown": documents.Match.of(snapshot),
        "zone": match.league.time_zone if match.league else "UTC",
        "awaited": listed(awaited) if awaited else "",
        "why_abandoned": _why_abandoned(match),
        "wording": WORDINGS[match.game](snapshot.referee.rules),
        "host": match.host and in_league.of_player(match.league_id, match.host),
        "corrections": match.corrections.with_names() if match.league else [],
        "replaced_by": Match.objects.filter(replaces=match).only("voided").first(),
        "over_the_cap": listing(match.league, pushed_over_cap(match))
        if match.league and match.voided
        else [],
        "back_here": back_to(request.path),
        "play_template": screens.template,
        "play": screens.context(snapshot, request.GET.get("page", "1")),
        "review": review_panel(match, seated),
    }


def _why_abandoned(match: Match) -> str:
    if match.status != Match.Status.ABANDONED:
        return ""
    ending = match.events.filter(type="abandoned").order_by("-number").first()
    return ABANDONED_BECAUSE.get(ending.data["reason"], "") if ending else ""
