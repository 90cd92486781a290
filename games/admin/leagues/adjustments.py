"""Bonuses and penalties: points that no match earned."""

from collections.abc import Mapping
from datetime import datetime, time
from decimal import Decimal
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone

from games.admin.forms import first_sent_at
from games.admin.leagues.fields import DayField
from games.admin.leagues.member_field import MemberField, Offered
from games.admin.leagues.pages import ask, day_and_season, page_of, posted, show, submit
from games.admin.lists import paged
from games.admin.scope import actor_of
from games.leagues.adjustments import add_adjustment, delete_adjustment
from games.leagues.standings.roster import Listed, roster_of
from games.models import League
from games.models.adjustment import Adjustment
from games.models.correction import LONGEST_REASON
from players.names import isolated

ADJUSTMENTS_A_PAGE = 50


class AdjustmentForm(forms.Form):
    # A phone's number pad has no minus sign.
    kind = forms.ChoiceField(
        label="Give them",
        choices={"bonus": "A bonus", "penalty": "A penalty"},
        widget=forms.RadioSelect,
    )
    points = forms.DecimalField(
        decimal_places=2,
        min_value=Decimal("0.01"),
        error_messages={"min_value": "Give a number above 0. A penalty is taken away by itself."},
    )
    on = DayField(label="Date", help_text="It counts in the season that this day is in.")
    reason = forms.CharField(
        max_length=LONGEST_REASON,
        help_text="The league's members can read it. Outsiders cannot.",
        widget=forms.TextInput({"class": "wide"}),
    )

    def __init__(self, league: League, data: Any, member_id: str | None) -> None:
        today = timezone.localdate(timezone=league.zone)
        super().__init__(data, initial={"on": today, "member": member_id})
        self.offered = Offered(league)
        member = MemberField(self.offered, "Choose one of the members.")
        self.fields = {"member": member, **self.fields}


def adjustments_page(request: HttpRequest, league: League) -> HttpResponse:
    form = AdjustmentForm(league, posted(request), request.GET.get("member"))
    roster = roster_of(league, is_member=True)

    def give() -> str:
        if first_sent_at(request):
            return "That was saved already, so it has not been saved again."
        given = form.cleaned_data
        points = -given["points"] if given["kind"] == "penalty" else given["points"]
        member = get_object_or_404(league.memberships, id=given["member"].member_id)
        made = add_adjustment(member, points, given["on"], given["reason"], actor_of(request))
        when = day_and_season(league, datetime.combine(made.on, time(12), league.zone))
        return f"Saved: {_told(made, roster)}. It counts on {when}."

    if said := submit(form, give):
        messages.success(request, said)
        return redirect(request.path)
    latest = league.adjustments.select_related("player").order_by("-on", "-created_at")
    page = Paginator(latest, ADJUSTMENTS_A_PAGE).get_page(request.GET.get("page"))
    return show(
        request,
        league,
        "adjustments",
        title="Bonuses and penalties",
        tab="Adjustments",
        form=form,
        given=[(each, _told(each, roster)) for each in page],
        paging=paged(page),
    )


def removal_page(request: HttpRequest, league: League, adjustment_id: UUID) -> HttpResponse:
    adjustment = get_object_or_404(league.adjustments, id=adjustment_id)
    told = _told(adjustment, roster_of(league, is_member=True))

    def action() -> str:
        delete_adjustment(adjustment, actor_of(request))
        return f"Removed: {told}. The standings are up to date."

    return ask(
        request,
        league,
        forms.Form(posted(request)),
        action,
        title="Remove this adjustment",
        explanation=f"This takes back {told}. The log of corrections keeps a line about it.",
        back=page_of(league, "adjustments"),
    )


def _told(adjustment: Adjustment, roster: Mapping[UUID, Listed]) -> str:
    kind, size = "bonus" if adjustment.points > 0 else "penalty", abs(adjustment.points)
    player = adjustment.player
    name = isolated(roster[player.id].label if player.id in roster else player.name)
    return f"a {kind} of {size.normalize():f} {'point' if size == 1 else 'points'} for {name}"
