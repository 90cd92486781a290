"""What an owner does with a webhook. An organiser's belongs to a league token."""

import base64
import secrets
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.leagues.access import Actor, Power
from games.leagues.changes import changing
from games.leagues.members.managers import create_league_token, league_tokens
from games.models import League, Membership
from games.models.webhook import DEFAULT_TYPES, TYPES, Webhook, WebhookDelivery
from games.webhooks.cursors import follow_from_now
from games.webhooks.documents import webhooks_of
from games.webhooks.transport import url_fault
from games.webhooks.wanted import skip_present_items
from players.core.caller import Caller
from players.core.db.locks import lock_account
from players.core.problems import Forbidden, Invalid, LimitReached, NotFound, Unauthenticated
from players.models import Player, Token

MOST_WEBHOOKS = 5
MOST_GAPS = 10
#: Tests and deliveries sent again: how many may wait for an endpoint, and how often each is tried.
MOST_EXTRAS, TRIES_OF_AN_EXTRA = 20, 5
NO_SUCH_WEBHOOK = "You have no such webhook. GET /players/me/webhooks lists yours."
REFUSALS = {
    "off": "This server sends no webhooks. Use a stream, or ask whoever runs it.",
    "managers": "Here only a league's managers and tokens may have webhooks. Ask its organiser.",
}


def possible_owners() -> QuerySet[Player]:
    if settings.WEBHOOKS == "managers":
        return Player.objects.filter(id__in=Membership.objects.managers().values("player"))
    return Player.objects.all() if settings.WEBHOOKS == "everyone" else Player.objects.none()


def may_have_webhooks(player_id: UUID) -> bool:
    return possible_owners().filter(id=player_id).exists()


def webhooks_seen_by(caller: Caller) -> QuerySet[Webhook]:
    """A limited token sees only those that it made."""
    webhooks = webhooks_of(caller.id)
    return webhooks if caller.scopes is None else webhooks.filter(token=caller.token_id)


@transaction.atomic
def create_webhook(
    player_id: UUID, url: str, types: Collection[str] = DEFAULT_TYPES, token_id: UUID | None = None
) -> Webhook:
    _lock_the_owner(player_id, token_id)
    if fault := url_fault(url, settings.WEBHOOK_NETWORKS):
        raise Invalid.at("url", detail=fault)
    if not types or not set(types) <= set(TYPES):
        raise Invalid.at("types", detail=f"Give one or more of {', '.join(TYPES)}.")
    _make_room(player_id)
    webhook = Webhook.objects.create(
        player_id=player_id,
        token_id=token_id,
        url=url,
        types=[each for each in TYPES if each in types],
        secret="whsec_" + base64.b64encode(secrets.token_bytes(32)).decode(),
    )
    follow_from_now(webhook)
    skip_present_items(webhook)
    return webhook


def _make_room(player_id: UUID) -> None:
    """A revoked token's webhook gives way, since the app that comes next cannot delete it."""
    webhooks = Webhook.objects.filter(player=player_id)
    if webhooks.count() < MOST_WEBHOOKS:
        return
    revoked = webhooks.filter(off_reason=Webhook.OffReason.REVOKED).order_by("created_at").first()
    if revoked is None:
        raise LimitReached(f"An account has at most {MOST_WEBHOOKS} webhooks. Delete one first.")
    delete_webhook(revoked)


def turn_on(webhook: Webhook, token_id: UUID | None = None) -> None:
    """It goes on from the present. What it missed stays recorded as a gap.

    If its own token was revoked, it belongs from now on to the one that turns it on.
    """
    with _changing(webhook, token_id):
        if not webhook.off_reason:
            return
        if webhook.off_reason == Webhook.OffReason.REVOKED:
            webhook.token_id = token_id
        webhook.off_reason, webhook.failures, webhook.paused_until = "", 0, timezone.now()
        webhook.save()
        follow_from_now(webhook)
        skip_present_items(webhook)
        webhook.gaps.filter(until=None).update(until=timezone.now())
        webhook.gaps.exclude(id__in=webhook.gaps.order_by("-id")[:MOST_GAPS]).delete()


def send_a_test(webhook: Webhook) -> WebhookDelivery:
    with _changing(webhook):
        _check_room_for_an_extra(webhook)
        return webhook.deliveries.create(tries_left=TRIES_OF_AN_EXTRA)


def send_again(webhook: Webhook, delivery_id: UUID) -> WebhookDelivery:
    """One that is waiting for its next attempt has it at once."""
    with _changing(webhook):
        delivery = webhook.deliveries.select_for_update().filter(id=delivery_id).first()
        if delivery is None:
            raise NotFound("This webhook has no such delivery. Old ones are not kept.")
        if delivery.status != WebhookDelivery.Status.PENDING:
            _check_room_for_an_extra(webhook)
            delivery.status, delivery.tries_left = WebhookDelivery.Status.PENDING, TRIES_OF_AN_EXTRA
        elif delivery.tries_left is None:
            Webhook.objects.filter(id=webhook.id).update(paused_until=timezone.now())
        delivery.next_attempt_at = timezone.now()
        delivery.save()
        return delivery


def delete_webhook(webhook: Webhook) -> None:
    _delete(Q(id=webhook.id))


def delete_webhooks_of(player_id: UUID, but_of_token: UUID | None = None) -> None:
    """A webhook reads as its account does, so it must not outlive the account's tokens."""
    _delete(Q(player=player_id) & (~Q(token=but_of_token) if but_of_token else Q()))


@transaction.atomic
def _delete(which: Q) -> None:
    """The lock keeps a sender from adding a delivery meanwhile. Its cursors are purged later."""
    locked = Webhook.objects.filter(which).order_by("id").select_for_update()
    Webhook.objects.filter(id__in=list(locked.values_list("id", flat=True))).delete()


@contextmanager
def _changing(webhook: Webhook, token_id: UUID | None = None) -> Iterator[None]:
    with transaction.atomic():
        _lock_the_owner(webhook.player_id, token_id)
        try:
            webhook.refresh_from_db(from_queryset=Webhook.objects.select_for_update(no_key=True))
        except Webhook.DoesNotExist:
            raise NotFound(NO_SUCH_WEBHOOK) from None
        yield


def _lock_the_owner(player_id: UUID, token_id: UUID | None) -> None:
    lock_account(player_id)
    if not may_have_webhooks(player_id):
        raise Forbidden(REFUSALS[settings.WEBHOOKS])
    if not Token.objects.filter(Q(id=token_id) if token_id else Q(player=player_id)).exists():
        raise Unauthenticated("This token has just been revoked. Use another.")


def _check_room_for_an_extra(webhook: Webhook) -> None:
    waiting = webhook.deliveries.filter(status=WebhookDelivery.Status.PENDING)
    if waiting.exclude(tries_left=None).count() >= MOST_EXTRAS:
        raise LimitReached(f"{MOST_EXTRAS} tests or repeats are waiting. Let them be sent first.")


def webhooks_of_league(league: League) -> QuerySet[Webhook]:
    """Not those of managers who are people: theirs are their own."""
    rows = Webhook.objects.filter(player__in=league_tokens(league).values("player"))
    return rows.select_related("player").order_by("created_at")


def create_league_webhook(
    league: League, token: Membership | None, url: str, types: Collection[str], by: Actor
) -> Webhook:
    """With no `token`, one is made for it, whose text nobody ever sees."""
    with changing(league.id, by, Power.ORGANISE):
        if token is None:
            token, _ = create_league_token(league, "Webhook", by)
        elif not league_tokens(league).filter(id=token.id).exists():
            raise Invalid.at("token", detail="Choose one of this league's tokens that is in use.")
        return create_webhook(token.player_id, url, types)
