"""A league's settings, and the pages that hang from it."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html

from games.admin.forms import RemembersWhatItShowed
from games.admin.imports import PAGES as IMPORT_PAGES
from games.admin.leagues import (
    adjustments,
    claim_codes,
    corrections,
    dashboard,
    member_field,
    organisers,
    reports,
    results,
    shared_links,
)
from games.admin.leagues.pages import ask, page_of, posted
from games.admin.leagues.screen import LeagueScreen
from games.admin.scope import actor_of
from games.admin.statistics import PAGES as STATISTICS_PAGES
from games.admin.tournaments import PAGES as NIGHT_PAGES
from games.admin.webhooks import PAGES as WEBHOOK_PAGES
from games.leagues.access import Actor
from games.leagues.league_settings import (
    create_league,
    edit_league,
    renew_join_code,
    variants_on_offer,
)
from games.leagues.organisers import appoint_organiser, set_organisers
from games.models import League
from games.models.league import time_zones
from players.name_search import SearchKey

FIELDSET = ("Organisers", {"fields": ["organisers", "organiser_login", "organiser_password"]})
NAMES_HIDDEN = (
    "The league is public now, so outsiders see the names on members' own accounts. To show them "
    "your roster's names, tick that setting again."
)


class LeagueWithOrganisers(RemembersWhatItShowed):
    organiser_login = forms.CharField(
        label="Add an organiser",
        required=False,
        max_length=150,
        validators=[User.username_validator],
        widget=forms.TextInput({"autocomplete": "off", "class": "vTextField"}),
        help_text="The name that they will log in with. If it is new, the login is made for them.",
    )
    organiser_password = forms.CharField(
        label="Their password",
        required=False,
        strip=False,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
        help_text="Only for a new login. They can change it once they are in.",
    )

    fields_by_pointer = {"#/login": "organiser_login", "#/password": "organiser_password"}

    def appoint(self, league: League, by: Actor) -> None:
        given = self.cleaned_data
        if self.typed({"organisers": given["organisers"]}):
            set_organisers(league, given["organisers"], by)
        if given["organiser_login"] or given["organiser_password"]:
            appoint_organiser(league, given["organiser_login"], given["organiser_password"], by)


SETTINGS = {
    None: ["name", "slug", "time_zone", "public", "shows_roster_names", "needs_approval"],
    "What is played": ["variants"],
    "What counts": ["scorekeepers_only", "member_reports", "weekly_cap", "weekly_pair_cap"],
}


def join_code_page(request: HttpRequest, league: League) -> HttpResponse:
    return ask(
        request,
        league,
        forms.Form(posted(request)),
        lambda: f"The join code is now {renew_join_code(league, actor_of(request))}.",
        title="Renew the join code",
        explanation="The old code stops working at once. Everyone who has joined stays a member.",
        back=page_of(league, "dashboard"),
    )


@admin.register(League)
class LeagueAdmin(LeagueScreen[League]):
    league_path = "pk"
    superusers_only = ("add",)
    blurb = "Each league's dashboard: standings, results, exports and settings."
    tab = "Settings"
    pages = {
        "dashboard": dashboard.dashboard_page,
        "export": dashboard.export,
        "result": results.result_page,
        "suggestions": member_field.suggestions,
        "reports": reports.reports_page,
        **IMPORT_PAGES,
        **NIGHT_PAGES,
        "sharing": shared_links.sharing_page,
        "renew-key/<str:opens>": shared_links.renewal_page,
        "claim-codes": claim_codes.codes_page,
        "join-code": join_code_page,
        "amend/<uuid:match_id>": results.amend_page,
        "void/<uuid:match_id>": corrections.void_page,
        "restore/<uuid:match_id>": corrections.restore_page,
        "count/<uuid:match_id>": corrections.count_page,
        "abandon/<uuid:match_id>": corrections.abandon_page,
        "adjustments": adjustments.adjustments_page,
        "remove-adjustment/<uuid:adjustment_id>": adjustments.removal_page,
        "organisers": organisers.organisers_page,
        "invite": organisers.invite_page,
        "cancel-invitation/<int:invitation_id>": organisers.cancel_invitation_page,
        "token": organisers.token_page,
        "revoke-token/<int:member_id>": organisers.revoke_token_page,
        **STATISTICS_PAGES,
        **WEBHOOK_PAGES,
    }

    form = RemembersWhatItShowed
    list_display = ["dashboard", "slug", "public", "time_zone", "settings"]
    list_display_links = None
    search_fields = ["name", "slug"]
    ordering = [SearchKey("name").asc(), "id"]
    prepopulated_fields = {"slug": ["name"]}

    @admin.display(description="League", ordering=SearchKey("name"))
    def dashboard(self, league: League) -> str:
        return format_html('<a href="{}"><b>{}</b></a>', page_of(league, "dashboard"), league.name)

    @admin.display(description="")
    def settings(self, league: League) -> str:
        return format_html('<a href="{}">Settings</a>', page_of(league, "change"))

    def get_fieldsets(self, request: HttpRequest, obj: League | None = None) -> Any:
        fieldsets = [(heading, {"fields": fields}) for heading, fields in SETTINGS.items()]
        if actor_of(request).runs_the_server:
            fieldsets.insert(1, FIELDSET)
        return fieldsets

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kw: Any
    ) -> Any:
        if actor_of(request).runs_the_server:
            kw["form"] = LeagueWithOrganisers
        kw["widgets"] = dict.fromkeys(["variants", "organisers"], forms.CheckboxSelectMultiple)
        form = super().get_form(request, obj, change, **kw)
        form.base_fields["variants"].queryset = variants_on_offer(obj)
        if obj is None:
            # forms.js chooses the browser's. Without it, the organiser must choose.
            zone = form.base_fields["time_zone"]
            zone.choices, zone.initial = [("", "Choose"), *time_zones()], ""
            zone.widget.attrs["data-browsers-zone"] = True
        return form

    def save_model(self, request: HttpRequest, obj: League, form: Any, change: Any) -> None:
        by = actor_of(request)
        given = {name: form.cleaned_data[name] for names in SETTINGS.values() for name in names}
        was_public = form.initial.get("public")
        if change:
            edit_league(obj, by, **form.typed(given))
        else:
            # The box for the roster's names starts ticked, so only unticking it is a choice.
            chosen = {k: v for k, v in given.items() if (k, v) != ("shows_roster_names", True)}
            obj.pk = create_league(by=by, **chosen).pk
            obj.refresh_from_db()
        if obj.public and not was_public and given["shows_roster_names"] > obj.shows_roster_names:
            messages.warning(request, NAMES_HIDDEN)
        if isinstance(form, LeagueWithOrganisers):
            form.appoint(obj, by)

    def response_post_save_add(self, request: HttpRequest, obj: League) -> Any:
        return redirect(page_of(obj, "dashboard"))

    response_post_save_change = response_post_save_add
