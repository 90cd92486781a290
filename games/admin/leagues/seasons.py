"""A league's seasons: their list, and a season's form."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.http import urlencode

from games.admin.forms import RemembersWhatItShowed
from games.admin.leagues.fields import DayField, PointsField, TieBreaksField
from games.admin.leagues.pages import list_of, page_of
from games.admin.leagues.screen import LeagueScreen
from games.admin.scope import actor_of
from games.leagues.seasons import create_season, delete_season, edit_season
from games.models import Season
from games.models.season import TieBreak, usual_points, usual_tie_breaks


def _help(field: str) -> str:
    return str(getattr(Season._meta.get_field(field), "help_text", ""))


class SeasonForm(RemembersWhatItShowed):
    starts_on = DayField(label="First day")
    ends_on = DayField(label="Last day")
    points = PointsField(label="Points by place", initial=usual_points, help_text=_help("points"))
    tie_breaks = TieBreaksField(
        label="Tie-breaks", initial=usual_tie_breaks, help_text=_help("tie_breaks")
    )


@admin.register(Season)
class SeasonAdmin(LeagueScreen[Season]):
    allows = ("view", "add", "change", "delete")
    blurb = "The dates of each season, its points by place and its tie-breaks."
    tab = "Seasons"

    form = SeasonForm
    fieldsets = [
        (None, {"fields": ["league", "name", "slug", "starts_on", "ends_on"]}),
        ("Scoring", {"fields": ["points", "minimum_matches", "tie_breaks"]}),
        ("If some play much more than others", {"fields": ["best_matches", "best_nights"]}),
    ]
    prepopulated_fields = {"slug": ["name"]}
    list_display = ["name", "league", "starts_on", "ends_on", "points", "order", "standings"]
    list_filter = ["league"]
    list_select_related = ["league"]
    ordering = ["-starts_on"]
    actions = None

    @admin.display(description="Tie-breaks")
    def order(self, season: Season) -> str:
        return ", ".join(TieBreak(each).label.lower() for each in season.tie_breaks) or "none"

    @admin.display(description="")
    def standings(self, season: Season) -> str:
        dashboard, query = page_of(season.league, "dashboard"), urlencode({"season": season.slug})
        return format_html('<a href="{}?{}">Standings</a>', dashboard, query)

    def save_model(self, request: HttpRequest, obj: Season, form: Any, change: Any) -> None:
        fields = {name: value for name, value in form.cleaned_data.items() if name != "league"}
        if change:
            edit_season(obj, actor_of(request), **form.typed(fields))
        else:
            obj.pk = create_season(obj.league, actor_of(request), **fields).pk

    def delete_model(self, request: HttpRequest, obj: Season) -> None:
        delete_season(obj, actor_of(request))

    def response_post_save_add(self, request: HttpRequest, obj: Season) -> Any:
        return redirect(list_of(obj.league, "season"))

    response_post_save_change = response_post_save_add
