"""A league's settings, and the pages that hang from it."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html

from games.admin.leagues import (
    claim_codes,
    dashboard,
    match_corrections,
    organisers,
    results,
    roster,
)
from games.admin.leagues.pages import ask, page_of, posted
from games.admin.leagues.screen import LeagueScreen
from games.admin.scoping import is_superuser
from games.leagues.members.services import renew_join_code
from games.models import League, Variant


def join_code_page(request: HttpRequest, league: League) -> HttpResponse:
    return ask(
        request,
        league,
        forms.Form(posted(request)),
        lambda: f"The join code is now {renew_join_code(league)}.",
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
        "roster": roster.roster_page,
        "claim-codes": claim_codes.codes_page,
        "join-code": join_code_page,
        **{
            f"{deed}/<uuid:match_id>": partial(match_corrections.correction_page, deed=deed)
            for deed in match_corrections.EXPLANATIONS
        },
    }

    list_display = ["dashboard", "slug", "public", "time_zone", "settings"]
    list_display_links = None
    search_fields = ["name", "slug"]
    prepopulated_fields = {"slug": ["name"]}

    @admin.display(description="League", ordering="name")
    def dashboard(self, league: League) -> str:
        return format_html('<a href="{}"><b>{}</b></a>', page_of(league, "dashboard"), league.name)

    @admin.display(description="")
    def settings(self, league: League) -> str:
        return format_html('<a href="{}">Settings</a>', page_of(league, "change"))

    def get_fieldsets(self, request: HttpRequest, obj: League | None = None) -> Any:
        return [
            (None, {"fields": ["name", "slug", "time_zone", "public", "needs_approval"]}),
            *([organisers.FIELDSET] if is_superuser(request) else []),
            ("What is played", {"fields": ["variants"]}),
            ("What counts", {"fields": ["scorekeepers_only", "weekly_cap", "weekly_pair_cap"]}),
        ]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kw: Any
    ) -> Any:
        if is_superuser(request):
            kw["form"] = organisers.LeagueWithOrganisers
        kw["widgets"] = dict.fromkeys(["variants", "organisers"], forms.CheckboxSelectMultiple)
        form = super().get_form(request, obj, change, **kw)
        # Not those of the account's other leagues, which this league's members cannot use.
        usable = Variant.objects.filter(Q(league=None) | Q(league=obj))
        kept = Q(id__in=obj.variants.values("id")) if obj else Q()
        form.base_fields["variants"].queryset = usable.filter(Q(retired=False) | kept)
        return form

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: Any) -> None:
        super().save_related(request, form, formsets, change)
        if isinstance(form, organisers.LeagueWithOrganisers):
            form.appoint()

    def response_post_save_add(self, request: HttpRequest, obj: League) -> Any:
        return redirect(page_of(obj, "dashboard"))

    response_post_save_change = response_post_save_add
