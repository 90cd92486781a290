"""Drawing a page that belongs to a league, and the commonest kind: one question and a button."""

from collections.abc import Callable
from datetime import datetime
from functools import wraps
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.http import urlencode

from games.admin.forms import show_refusal
from games.leagues.seasons import season_on
from games.models import League
from games.models.correction import LONGEST_REASON
from games.rules.registry import RANKED_GAMES
from games.tournaments.lifecycle import variants_for
from players.core.problems import Problem
from players.names import isolated


def page_of(league: League, name: str) -> str:
    return reverse(f"admin:games_league_{name}", args=[league.id])


def list_of(league: League, model: str) -> str:
    return f"{reverse(f'admin:games_{model}_changelist')}?league__id__exact={league.id}"


def matches_of_player(league: League, chosen: str = "") -> str:
    """The address of one player's matches, less their id, which goes at its end."""
    return "&".join(filter(None, [list_of(league, "match"), chosen, "player="]))


def back_to(path: str) -> str:
    """The query of a link to a page that, when it is done, returns here."""
    return f"?{urlencode({'back': path})}"


def way_back(request: HttpRequest, otherwise: str) -> str:
    back = request.GET.get("back", "")
    is_ours = back.startswith(reverse("admin:index")) and back.isprintable() and len(back) < 500
    return back if is_ours else otherwise


def day_and_season(league: League, moment: datetime) -> str:
    """Such as "Tuesday 5 March 2024, in Spring"."""
    day, season = moment.astimezone(league.zone), season_on(league, moment)
    where = f"in {isolated(season.name)}" if season else "which is in no season"
    return f"{day:%A} {day.day} {day:%B %Y}, {where}"


def tabs(league: League | None, current: str = "") -> dict[str, Any]:
    if league is None:
        return {}
    links = {
        "Dashboard": page_of(league, "dashboard"),
        "Nights": page_of(league, "nights"),
        "Record a result": page_of(league, "result"),
        **({"Reports": page_of(league, "reports")} if league.member_reports else {}),
        "Matches": list_of(league, "match"),
        "Members": list_of(league, "membership"),
        "Statistics": page_of(league, "statistics"),
        "Seasons": list_of(league, "season"),
        "Adjustments": page_of(league, "adjustments"),
        "Corrections": list_of(league, "correction"),
        "Organisers": page_of(league, "organisers"),
        "Sharing": page_of(league, "sharing"),
        "Settings": page_of(league, "change"),
    }
    return {"league": league, "tabs": links, "tab": current, "ranked_games": RANKED_GAMES}


def show(request: HttpRequest, league: League, template: str, **context: Any) -> TemplateResponse:
    around = admin.site.each_context(request) | tabs(league)
    return TemplateResponse(request, f"admin/leagues/{template}.html", around | context)


def posted(request: HttpRequest) -> Any:
    """A form's data. An empty POST is an answer too."""
    return request.POST if request.method == "POST" else None


def submit(form: forms.Form, action: Callable[[], str]) -> str | None:
    """Run the action if the form is valid, and return its message.

    If the service refuses, nothing is changed, the form shows why, and the answer is None.
    """
    if not form.is_valid():
        return None
    try:
        with transaction.atomic():
            return action()
    except Problem as problem:
        show_refusal(form, problem)
        return None


def ask(
    request: HttpRequest,
    league: League,
    form: forms.Form,
    action: Callable[[], str],
    *,
    title: str,
    explanation: str,
    back: str,
    **context: Any,
) -> HttpResponse:
    if said := submit(form, action):
        messages.success(request, said)
        return redirect(back)
    context |= {"title": title, "explanation": explanation, "form": form, "back": back}
    return show(request, league, "ask", **context)


def reason_field(required: bool) -> forms.CharField:
    return forms.CharField(
        max_length=LONGEST_REASON,
        required=required,
        help_text="It is kept in the league's log of corrections, with your name and the time.",
        widget=forms.TextInput({"class": "wide"}),
    )


def no_winner(request: HttpRequest, league: League) -> HttpResponse:
    """A league that plays only Three Man gets an explanation, and no empty menu of variants."""
    return show(request, league, "no_winner", title="Nothing here has a winner")


def needs_a_winner(page: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(page)
    def view(request: HttpRequest, league: League) -> HttpResponse:
        return (page if variants_for(league).exists() else no_winner)(request, league)

    return view
