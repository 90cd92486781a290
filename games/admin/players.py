"""Players, for superusers alone: an organiser has members instead."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.urls import path

from games.admin.lists import with_id_like
from games.admin.matches import json_download
from games.admin.scope import ScopedAdmin, actor_of
from games.leagues.members.memberships import rename_player
from games.models import Match, Seat
from games.stats.players import player_stats
from games.stats.selection import Selection
from players.accounts import may_have_a_token, replace_lost_token
from players.core.problems import LimitReached
from players.models import Player
from players.name_search import name_contains
from players.names import name_fault

MOST_PLAYERS_IN_AN_EXPORT = 200


class PlayerForm(forms.ModelForm[Player]):
    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name != self.instance.name and (fault := name_fault(name)):
            raise forms.ValidationError(fault)
        return name


@admin.register(Player)
class PlayerAdmin(ScopedAdmin[Player]):
    blurb = "Everyone who has played here. Rename them, export them, or replace a lost token."
    allows = ("view", "change")
    form = PlayerForm
    change_form_template = "admin/trey/player.html"
    list_display = ["name", "kind", "host", "allowance", "created_at"]
    list_filter = ["kind"]
    list_select_related = ["host"]
    ordering = ["-created_at", "-id"]
    sortable_by = ["created_at"]
    search_fields = ["name"]
    search_help_text = "Part of a name, or a player's id."
    readonly_fields = ["id", "kind", "host", "created_at"]
    actions = ["export_json"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        own = {Player.Kind.ACCOUNT: ["allowance"], Player.Kind.GUEST: ["host"]}.get(obj.kind, [])
        return ["name", *own, "kind", "id", "created_at"]

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return super().has_change_permission(request) and not (obj and obj.erased_at)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        term = search_term.strip()
        found = with_id_like(term) | name_contains("name", term) if term else Q()
        return queryset.filter(found), False

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        obj.save(update_fields=["allowance"])
        if "name" in form.changed_data:
            rename_player(obj, obj.name, actor_of(request))

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        context["may_have_a_token"] = may_have_a_token(context["original"])
        return super().render_change_form(request, context, *args, **kw)

    def get_urls(self) -> list[Any]:
        view = self.admin_site.admin_view(self.token_view)
        token = path("<path:object_id>/token/", view, name="players_player_token")
        return [token, *super().get_urls()]

    def token_view(self, request: HttpRequest, object_id: str) -> HttpResponseBase:
        """The new token appears in one response, and is kept nowhere."""
        player, token = self.object_or_404(request, object_id), None
        if not may_have_a_token(player):
            raise Http404("Only an account has tokens.")
        if request.method == "POST":
            revoke = "revoke" in request.POST
            try:
                token = replace_lost_token(player, revoke_the_old=revoke)
            except LimitReached:
                messages.error(request, "This player has too many tokens. Revoke the old ones too.")
            else:
                also = ", and revoked the old ones" if revoke else ""
                self.log_change(request, player, f"Issued a new token{also}.")
        context = {"title": "A new token", "player": player, "token": token}
        return self.page(request, "admin/trey/token.html", **context)

    @admin.action(description="Export as JSON, with statistics and matches", permissions=["view"])
    def export_json(
        self, request: HttpRequest, ticked: QuerySet[Player]
    ) -> HttpResponseBase | None:
        players = list(ticked[: MOST_PLAYERS_IN_AN_EXPORT + 1])
        if len(players) > MOST_PLAYERS_IN_AN_EXPORT:
            messages.error(
                request, f"Export at most {MOST_PLAYERS_IN_AN_EXPORT} players at a time."
            )
            return None
        stats = [
            player_stats(each, Selection(each.id, matches=Match.objects.all()), private_too=True)
            for each in players
        ]
        seated = Seat.objects.filter(player__in=players).values("match")
        return json_download("players", Match.objects.filter(id__in=seated), players=stats)
