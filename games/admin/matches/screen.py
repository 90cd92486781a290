"""The list of matches. Nothing here changes one."""

from typing import Any
from zoneinfo import ZoneInfo

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.template.response import TemplateResponse
from django.urls import path
from django.utils import dateformat, timezone
from django.utils.html import format_html, format_html_join

from games.admin.downloads import json_download
from games.admin.leagues.pages import tabs
from games.admin.leagues.screen import league_in_view
from games.admin.matches.filters import (
    DateFilter,
    GameFilter,
    PlayerFilter,
    member_in_view,
    with_players,
)
from games.admin.matches.page import match_context
from games.admin.member_names import Names, name_of
from games.admin.scope import ScopedAdmin, actor_of
from games.leagues.access import leagues_run_by
from games.models import League, Match, Seat
from games.models.match import DATE


@admin.register(Match)
class MatchAdmin(ScopedAdmin[Match]):
    league_path = "league"
    allows = ("view",)
    blurb = "Every match, roll by roll. Find one by player or date, or export them."
    actions = ["export_json"]
    change_list_template = "admin/leagues/match_list.html"
    list_display = ["when", "players", "winner", "variant_name", "league_name", "status_badge"]
    list_filter = [
        PlayerFilter,
        DateFilter,
        "status",
        "league",
        ("game", GameFilter),
        "variant",
        "voided",
    ]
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
        return with_players(queryset, search_term, leagues_run_by(actor_of(request))), False

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listing = super().get_changelist_instance(request)
        names = Names(*{match.league_id for match in listing.result_list})
        for match in listing.result_list:
            for seat in match.seats.all():
                seat.name = names.of_player(match.league_id, seat.player)
        return listing

    def get_urls(self) -> list[Any]:
        view = self.admin_site.admin_view(self.export_view)
        export = path("<path:object_id>/export/", view, name="games_match_export")
        return [export, *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        league = _league_listed(request)
        context = tabs(league, "Matches")
        if member := member_in_view(request):
            context["title"] = f"Matches of {name_of(member)}"
        with timezone.override(_zone_of(request, league)):
            response = super().changelist_view(request, context)
            return response.render() if isinstance(response, TemplateResponse) else response

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        match = self.object_or_404(request, object_id)
        if request.method == "POST":
            raise PermissionDenied
        return self.page(request, "admin/trey/match.html", **match_context(request, match))

    def export_view(self, request: HttpRequest, object_id: str) -> HttpResponseBase:
        match = self.object_or_404(request, object_id)
        return json_download(f"match-{str(match.id)[:8]}", Match.objects.filter(id=match.id))

    @admin.action(description="Export as JSON", permissions=["view"])
    def export_json(self, request: HttpRequest, ticked: QuerySet[Match]) -> HttpResponseBase:
        return json_download("matches", ticked)

    @admin.display(description="Date", ordering="date")
    def when(self, match: Match) -> str:
        moment = timezone.localtime(match.played_at or match.created_at)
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


def _league_listed(request: HttpRequest) -> League | None:
    """A superuser's whole list also holds the matches that are in no league."""
    whole_server = actor_of(request).runs_the_server and "league__id__exact" not in request.GET
    return None if whole_server else league_in_view(request)


def _names(seats: list[Any]) -> str:
    return format_html_join(", ", "<bdi>{}</bdi>", ([seat.name] for seat in seats))


def _zone_of(request: HttpRequest, league: League | None) -> ZoneInfo:
    """The league's, or else that of the leagues which this account organises, if they agree."""
    leagues = League.objects.filter(Q(pk=league.pk) if league else Q(organisers=request.user.pk))
    zones = set(leagues.values_list("time_zone", flat=True))
    return ZoneInfo(zones.pop() if len(zones) == 1 else "UTC")
