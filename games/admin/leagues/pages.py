"""Drawing a page that belongs to a league, and the commonest kind: one question and a button."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse

from games.models import League
from games.models.correction import LONGEST_REASON
from players.core.problems import Problem


def page_of(league: League, name: str) -> str:
    return reverse(f"admin:games_league_{name}", args=[league.id])


def list_of(league: League, model: str) -> str:
    return f"{reverse(f'admin:games_{model}_changelist')}?league__id__exact={league.id}"


def address(request: HttpRequest, path: str) -> str:
    """A page's whole address, to hand to someone else."""
    return request.build_absolute_uri(settings.PUBLIC_URL.rstrip("/") + path)


def tabs(league: League | None, current: str = "") -> dict[str, Any]:
    if league is None:
        return {}
    links = {
        "Dashboard": page_of(league, "dashboard"),
        "Record a result": page_of(league, "result"),
        "Matches": list_of(league, "match"),
        "Members": list_of(league, "membership"),
        "Seasons": list_of(league, "season"),
        "Corrections": list_of(league, "correction"),
        "Settings": page_of(league, "change"),
    }
    return {"league": league, "tabs": links, "tab": current}


def show(request: HttpRequest, league: League, template: str, **context: Any) -> TemplateResponse:
    around = admin.site.each_context(request) | tabs(league)
    return TemplateResponse(request, f"admin/leagues/{template}.html", around | context)


def posted(request: HttpRequest) -> Any:
    """A form's data. An empty POST is an answer too."""
    return request.POST if request.method == "POST" else None


def attempt(form: forms.Form, deed: Callable[[], str]) -> str | None:
    """What the deed has to say; or None, with the reason on the form and nothing changed."""
    if not form.is_valid():
        return None
    try:
        with transaction.atomic():
            return deed()
    except Problem as problem:
        for detail in [error.detail for error in problem.errors] or [problem.detail]:
            form.add_error(None, detail)
        return None


def ask(
    request: HttpRequest,
    league: League,
    form: forms.Form,
    deed: Callable[[], str],
    *,
    title: str,
    explanation: str,
    back: str,
    **context: Any,
) -> HttpResponse:
    if said := attempt(form, deed):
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
