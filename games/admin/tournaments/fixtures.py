"""Fixtures: making a round robin from one form, and moving a round's deadline."""

from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone

from games.admin.forms import first_sent_at
from games.admin.leagues.pages import day_and_season, page_of, posted, submit, way_back
from games.admin.scope import actor_of
from games.admin.tournaments.pages import IdsField, TimeField, night_or_404, page_of_night, show
from games.leagues.league_settings import edit_league
from games.leagues.seasons import current_season
from games.leagues.standings.roster import roster_of
from games.models import League
from games.models.tournament import MOST_ROUNDS
from games.tournaments.fixtures import END_OF_A_DAY, LONGEST_GAP, create_round_robin, move_deadline
from games.tournaments.lifecycle import last_settings, variants_for

A_WEEK = 7


class FixturesForm(forms.Form):
    name = forms.CharField(max_length=80)
    variant = forms.ChoiceField(
        error_messages={"invalid_choice": "Choose one of this league's variants."}
    )
    every_days = forms.IntegerField(
        label="Days between deadlines", initial=A_WEEK, min_value=1, max_value=LONGEST_GAP
    )
    member_reports = forms.BooleanField(
        label="Let members report their own results from now on", required=False, initial=True
    )
    players = IdsField()

    def __init__(self, league: League, data: Any) -> None:
        season, variant = current_season(league), last_settings(league)["variant"]
        in_a_week = timezone.localdate(timezone=league.zone) + timedelta(days=A_WEEK)
        initial = {
            "name": f"{season.name} fixtures" if season else "Fixtures",
            "variant": variant and variant.slug,
            "first_closes_at": datetime.combine(in_a_week, END_OF_A_DAY, league.zone),
        }
        super().__init__(data, initial=initial, label_suffix="")
        self.fields["variant"].choices = [(v.slug, v.name) for v in variants_for(league)]  # type: ignore[attr-defined]
        self.fields["first_closes_at"] = TimeField(
            league, label="The first round's deadline", help_text="By the league's clock."
        )
        if league.member_reports:
            del self.fields["member_reports"]
        self.order_fields(["name", "variant", "first_closes_at"])

    def clean_first_closes_at(self) -> datetime:
        typed: datetime = self.cleaned_data["first_closes_at"]
        if typed <= timezone.now():
            raise forms.ValidationError(
                "That time has passed, so nobody could play. Check the date."
            )
        return typed


def fixtures_page(request: HttpRequest, league: League) -> HttpResponse:
    form = FixturesForm(league, posted(request))
    if onward := submit(form, lambda: _make(request, league, form)):
        return redirect(onward)
    seatable = set(league.memberships.seatable().values_list("player", flat=True))
    ticked = seatable if len(seatable) <= MOST_ROUNDS else set()
    if form.is_bound:
        ticked = set(form.cleaned_data.get("players", ()))
    roster = roster_of(league, True)
    members = [(id, each.label, id in ticked) for id, each in roster.items() if id in seatable]
    return show(request, league, "fixtures", title="Make fixtures", form=form, members=members)


def _make(request: HttpRequest, league: League, form: FixturesForm) -> str:
    if first_sent_at(request):
        messages.warning(request, "Those fixtures were made already, so they are not made again.")
        return page_of(league, "nights")
    given, by = form.cleaned_data, actor_of(request)
    if given.pop("member_reports", False):
        edit_league(league, by, member_reports=True)
    made = create_round_robin(league, by, **given)
    last = made.drawn.values_list("closes_at", flat=True).last()
    assert last
    messages.success(
        request, f"The fixtures are out. The last deadline is on {day_and_season(league, last)}."
    )
    return page_of_night(made)


def deadline_page(
    request: HttpRequest, league: League, tournament_id: UUID, number: int
) -> HttpResponse:
    night = night_or_404(league, tournament_id)
    drawn = get_object_or_404(night.drawn.defer("plan"), number=number)
    form = forms.Form(posted(request), initial={"closes_at": drawn.closes_at}, label_suffix="")
    form.fields["closes_at"] = TimeField(
        league,
        label="Deadline",
        required=False,
        help_text="By the league's clock. Empty means none.",
    )
    if drawn.closes_at and night.drawn.filter(number__gt=number, closes_at__isnull=False).exists():
        label = "Move the later rounds by as much"
        form.fields["later_ones_too"] = forms.BooleanField(label=label, required=False)

    def action() -> str:
        move_deadline(night, number, by=actor_of(request), **form.cleaned_data)
        if (closes_at := form.cleaned_data["closes_at"]) is None:
            return f"{drawn} has no deadline."
        return f"{drawn} closes at {closes_at:%H:%M} on {day_and_season(league, closes_at)}."

    if said := submit(form, action):
        messages.success(request, said)
        return redirect(way_back(request, f"{page_of_night(night)}?round={number}"))
    return show(request, league, "settings", title=f"{drawn}'s deadline", form=form, night=night)
