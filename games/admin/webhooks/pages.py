"""A league's webhooks, and one webhook with its deliveries."""

from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from games.admin.leagues.pages import ask, page_of, posted, show
from games.models import League
from games.models.webhook import Webhook
from games.webhooks.endpoints import delete_webhook, send_a_test, send_again, turn_on
from games.webhooks.of_leagues import webhooks_of_league
from players.core.api.base import id_in_path
from players.core.problems import Problem
from players.core.rates.counting import spend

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

    def deed() -> str:
        delete_webhook(webhook)
        return "The webhook is deleted."

    return ask(
        request,
        league,
        forms.Form(posted(request)),
        deed,
        title="Delete this webhook",
        explanation="Nothing more is sent to it, not even what is waiting. Its token stays.",
        back=page_of(league, "webhooks"),
    )
