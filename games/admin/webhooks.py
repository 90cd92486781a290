"""A league's webhooks: the list, adding one, and one with its deliveries."""

from typing import Any
from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from games.admin.forms import first_sent_at
from games.admin.leagues.pages import ask, page_of, posted, show, submit
from games.admin.leagues.screen import Page
from games.admin.scope import actor_of
from games.leagues.members.managers import league_tokens
from games.models import League, Membership
from games.models.webhook import (
    DEFAULT_TYPES,
    LEAGUE_CHANGED,
    LONGEST_URL,
    MATCH_MOVED,
    PLAYER_WANTED,
    Webhook,
)
from games.webhooks.endpoints import (
    create_league_webhook,
    delete_webhook,
    send_a_test,
    send_again,
    turn_on,
    webhooks_of_league,
)
from players.core.api.base import id_in_path
from players.core.problems import Problem
from players.core.rates.counters import spend

ADDED_ALREADY = "That was added already. If you missed its secret, delete it and add it again."


class WebhookForm(forms.Form):
    url = forms.CharField(
        label="Address",
        max_length=LONGEST_URL,
        help_text="Whoever sets up the program gives you this. It starts with https://.",
        widget=forms.URLInput({"class": "wide"}),
    )
    token: "forms.ModelChoiceField[Membership]" = forms.ModelChoiceField(
        None,
        label="The program's token",
        required=False,
        empty_label="It has none: make one",
        help_text="Revoking the token deletes the webhook.",
    )
    types = forms.MultipleChoiceField(
        label="Tell it of",
        choices={
            LEAGUE_CHANGED: "Results, corrections and other changes in the league",
            MATCH_MOVED: "Each move in the matches that the program starts",
            PLAYER_WANTED: "Each turn, invitation or table that waits for a member",
        },
        initial=list(DEFAULT_TYPES),
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, league: League, data: Any) -> None:
        super().__init__(data)
        token: Any = self.fields["token"]
        token.queryset = league_tokens(league)
        token.initial = token.queryset.last()


def adding_page(request: HttpRequest, league: League) -> HttpResponse:
    form, back = WebhookForm(league, posted(request)), page_of(league, "webhooks")

    def add() -> str:
        if first_sent_at(request):
            return ""
        return create_league_webhook(league, **form.cleaned_data, by=actor_of(request)).secret

    secret = submit(form, add)
    page = {"title": "Add a webhook", "tab": "Organisers", "back": back}
    if secret is None:
        explanation = "This address will be told what happens in the league, names included."
        return show(request, league, "ask", form=form, keyed=True, explanation=explanation, **page)
    if not secret:
        messages.warning(request, ADDED_ALREADY)
        return redirect(back)
    advice = "Give this secret to whoever sets up the program. It proves who a message is from."
    return show(request, league, "secret", secret=secret, advice=advice, **page)


DELIVERIES_A_PAGE = 25


def list_page(request: HttpRequest, league: League) -> HttpResponse:
    return show(
        request,
        league,
        "webhooks",
        title="Webhooks",
        tab="Organisers",
        webhooks=webhooks_of_league(league),
        are_off=settings.WEBHOOKS == "off",
    )


def webhook_page(request: HttpRequest, league: League, webhook_id: UUID) -> HttpResponse:
    webhook = get_object_or_404(webhooks_of_league(league), id=webhook_id)
    if request.method == "POST":
        try:
            messages.success(request, _do_as_asked(request, webhook))
        except Problem as problem:
            messages.error(request, problem.detail)
        return redirect(request.path)
    deliveries = Paginator(webhook.deliveries.order_by("-created_at", "-id"), DELIVERIES_A_PAGE)
    return show(
        request,
        league,
        "webhook",
        title="Webhook",
        tab="Organisers",
        webhook=webhook,
        gaps=webhook.gaps.order_by("-id"),
        deliveries=deliveries.get_page(request.GET.get("page")),
    )


def _do_as_asked(request: HttpRequest, webhook: Webhook) -> str:
    if "turn_on" in request.POST:
        turn_on(webhook)
        return "It is on, and is told of what happens from now."
    if settings.RATE_LIMITS:
        spend("webhook_sends", str(webhook.player_id), webhook.player.allowance)
    if "again" in request.POST:
        send_again(webhook, id_in_path(request.POST["again"], "delivery"))
    else:
        send_a_test(webhook)
    return "It is on its way. Reload this page in a moment to see how it went."


def deletion_page(request: HttpRequest, league: League, webhook_id: UUID) -> HttpResponse:
    webhook = get_object_or_404(webhooks_of_league(league), id=webhook_id)

    def action() -> str:
        delete_webhook(webhook)
        return "The webhook is deleted."

    return ask(
        request,
        league,
        forms.Form(posted(request)),
        action,
        title="Delete this webhook",
        explanation="Nothing more is sent to it, not even what is waiting. Its token stays.",
        back=page_of(league, "webhooks"),
    )


PAGES: dict[str, Page] = {
    "webhooks": list_page,
    "add-webhook": adding_page,
    "webhook/<uuid:webhook_id>": webhook_page,
    "delete-webhook/<uuid:webhook_id>": deletion_page,
}
