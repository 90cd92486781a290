"""After an attempt, the cursor moves on, or the delivery waits, or the endpoint is turned off."""

import random
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models.webhook import Webhook, WebhookCursor, WebhookDelivery
from games.webhooks.endpoints import TRIES_OF_AN_EXTRA
from games.webhooks.posting import Outcome
from games.webhooks.turning_off import turn_off

Status = WebhookDelivery.Status

#: Seconds after the first failure, the second, and so on. The last repeats.
WAITS = (1, 1, 2, 2, 5, 10, 30, 60, 120, 300, 900, 1800, 3600, 2 * 3600, 4 * 3600)
GIVE_UP_AFTER = timedelta(days=3)
LONGEST_RETRY_AFTER = 24 * 3600
#: Then the whole endpoint waits too, but briefly: the fault may lie in one match's delivery.
FAILURES_BEFORE_A_PAUSE, LONGEST_PAUSE = 5, 60


def wait_after(failures: int) -> float:
    """A little is added at random, so that deliveries that failed together spread out."""
    return WAITS[min(failures, len(WAITS)) - 1] * random.uniform(1, 1.1)


@transaction.atomic
def record(claimed: WebhookDelivery, outcome: Outcome, withheld: bool = False) -> None:
    """A `withheld` delivery was not sent, and never will be."""
    webhook = Webhook.objects.select_for_update(no_key=True).filter(id=claimed.webhook_id).first()
    ours = WebhookDelivery.objects.filter(id=claimed.id, leased_until=claimed.leased_until)
    if webhook is None or (delivery := ours.first()) is None:
        return
    now = timezone.now()
    delivery.leased_until, delivery.attempted_at = None, now
    delivery.attempts += not withheld
    delivery.response_status, delivery.error = outcome.status, outcome.error
    if withheld:
        delivery.status = Status.FAILED
        _move_on(delivery)
    elif outcome.error:
        _fail(webhook, delivery, min(outcome.retry_after, LONGEST_RETRY_AFTER), now)
    else:
        delivery.status = Status.DELIVERED
        _move_on(delivery)
        _recover(webhook, now)
    delivery.save()
    if outcome.status == 410:
        turn_off(webhook.id, Webhook.OffReason.GONE)
    elif _has_failed_too_long(delivery, now):
        turn_off(webhook.id, Webhook.OffReason.FAILING)


def _move_on(delivery: WebhookDelivery) -> None:
    cursor = _cursor_of(delivery)
    if not cursor.filter(until=delivery.last).delete()[0]:
        cursor.update(sent_to=delivery.last, delivery_id=None)


def _cursor_of(delivery: WebhookDelivery) -> QuerySet[WebhookCursor]:
    log = {"match": delivery.match_id} if delivery.match_id else {"league": delivery.league_id}
    return WebhookCursor.objects.filter(webhook=delivery.webhook_id, delivery_id=delivery.id, **log)


def _recover(webhook: Webhook, now: datetime) -> None:
    if webhook.failures >= FAILURES_BEFORE_A_PAUSE:
        webhook.deliveries.filter(status=Status.PENDING).update(next_attempt_at=now)
    if webhook.failures:
        webhook.failures = 0
        webhook.save(update_fields=["failures"])


def _fail(webhook: Webhook, delivery: WebhookDelivery, retry_after: float, now: datetime) -> None:
    tries = delivery.attempts
    if delivery.tries_left is not None:
        delivery.tries_left = max(0, delivery.tries_left - 1)
        tries = TRIES_OF_AN_EXTRA - delivery.tries_left
        if delivery.tries_left == 0:
            delivery.status = Status.FAILED
    delivery.next_attempt_at = now + timedelta(seconds=max(retry_after, wait_after(tries)))
    webhook.failures += 1
    beyond = webhook.failures - FAILURES_BEFORE_A_PAUSE + 1
    pause = max(retry_after, min(wait_after(beyond), LONGEST_PAUSE) if beyond > 0 else 0)
    webhook.paused_until = max(webhook.paused_until, now + timedelta(seconds=pause))
    webhook.save(update_fields=["failures", "paused_until"])


def _has_failed_too_long(delivery: WebhookDelivery, now: datetime) -> bool:
    is_awaited = delivery.status == Status.PENDING and delivery.tries_left is None
    return is_awaited and now - delivery.created_at >= GIVE_UP_AFTER
