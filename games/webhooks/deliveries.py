"""A delivery's course: claimed by one sender, then done, retried or given up, and purged."""

import logging
import random
from collections.abc import Collection
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models.webhook import Webhook, WebhookCursor, WebhookDelivery
from games.webhooks.cursors import END
from games.webhooks.endpoints import TRIES_OF_AN_EXTRA, possible_owners
from games.webhooks.transport import Outcome
from players.core.db import prepared

Status = WebhookDelivery.Status

MOST_EVENTS = 200
#: For one endpoint, in one process. One that keeps failing gets a single delivery at a time.
MOST_AT_ONCE = 4
#: Seconds after the first failure, the second, and so on. The last repeats.
WAITS = (1, 1, 2, 2, 5, 10, 30, 60, 120, 300, 900, 1800, 3600, 2 * 3600, 4 * 3600)
GIVE_UP_AFTER = timedelta(days=3)
LONGEST_RETRY_AFTER = 24 * 3600
#: Then the whole endpoint waits too, but briefly: the fault may lie in one match's delivery.
FAILURES_BEFORE_A_PAUSE, LONGEST_PAUSE = 5, 60
#: Finished deliveries are kept this long, and only the latest of each endpoint.
KEPT_FOR, MOST_KEPT = timedelta(days=7), 1000

IS_READY = "w.off_reason = '' AND w.paused_until <= %(now)s"
DUE_DELIVERIES = f"""
    FROM games_webhookdelivery d
    WHERE d.webhook_id = w.id AND d.status = 'pending' AND d.next_attempt_at <= %(now)s
        AND (d.leased_until > %(now)s) IS NOT TRUE AND (d.tries_left IS NOT NULL OR {IS_READY})
    ORDER BY d.next_attempt_at
"""
DUE_CURSORS = f"""
    FROM games_webhookcursor c
    WHERE c.webhook_id = w.id AND c.delivery_id IS NULL AND c.sent_to < {END} AND {IS_READY}
    ORDER BY c.served_at
"""
DUE = f"""
    SELECT id, failures, count(*) FROM games_webhook w, LATERAL (
        (SELECT {DUE_DELIVERIES} LIMIT {MOST_AT_ONCE})
        UNION ALL (SELECT {DUE_CURSORS} LIMIT {MOST_AT_ONCE})
    ) due GROUP BY id
"""
ONE = """
    SELECT due.* FROM games_webhook w, LATERAL (SELECT {} LIMIT 1 FOR UPDATE SKIP LOCKED) due
    WHERE w.id = %(id)s
"""
NEXT_DELIVERY = ONE.format(f"d.id {DUE_DELIVERIES}")
NEXT_CURSOR = ONE.format(f"c.id, c.match_id, c.league_id, c.sent_to, {END} {DUE_CURSORS}")
DROP_THE_BACKLOG = f"""
    WITH c AS (DELETE FROM games_webhookcursor WHERE webhook_id = %s RETURNING *)
    SELECT coalesce(sum({END} - sent_to), 0)::bigint, min(coalesce(
        (SELECT at FROM games_event WHERE match_id = c.match_id AND number = sent_to + 1),
        (SELECT at FROM games_leaguechange WHERE league_id = c.league_id AND number = sent_to + 1)
    )) FROM c
"""
TOO_FAR_BEHIND = f"""
    SELECT webhook_id FROM games_webhookcursor c
    GROUP BY webhook_id HAVING sum({END} - sent_to) > %s
"""
PURGE_DELIVERIES = """
    DELETE FROM games_webhookdelivery WHERE status <> 'pending' AND id IN (
        SELECT id FROM games_webhookdelivery WHERE id IN (
            SELECT id FROM (
                SELECT id, coalesce(attempted_at, created_at) AS at,
                    row_number() OVER (PARTITION BY webhook_id ORDER BY created_at DESC) AS age
                FROM games_webhookdelivery WHERE status <> 'pending'
            ) done WHERE at < %s OR age > %s
        ) FOR UPDATE SKIP LOCKED
    )
"""
# A match's last write closes no cursor that was opened at the same moment, nor one whose account
# has lost its seat by a merge or a guest's promotion. After a day the match cannot be reopened.
PURGE_CURSORS = """
    DELETE FROM games_webhookcursor WHERE id IN (
        SELECT id FROM games_webhookcursor c
        WHERE NOT EXISTS (SELECT FROM games_webhook WHERE id = c.webhook_id) OR (
            SELECT version = c.sent_to AND finished_at < now() - interval '1 day'
            FROM games_match WHERE id = c.match_id
        ) FOR UPDATE SKIP LOCKED
    )
"""

logger = logging.getLogger("trey")


def endpoints_due() -> list[tuple[UUID, int, int]]:
    """Each with its failures in a row, and a count of what is due, which stops at a few."""
    return prepared.rows(DUE, {"now": timezone.now()})


@transaction.atomic
def claim(webhook_id: UUID) -> WebhookDelivery | None:
    """One that is due again; or else a new one, of the log that has waited longest for its turn."""
    webhook = Webhook.objects.select_for_update(no_key=True).filter(id=webhook_id).first()
    if webhook is None:
        return None
    now = timezone.now()
    asked = {"id": webhook_id, "now": now}
    if found := prepared.rows(NEXT_DELIVERY, asked):
        delivery = webhook.deliveries.get(id=found[0][0])
        delivery.leased_until = _end_of_a_lease(now)
        delivery.save(update_fields=["leased_until"])
        return delivery
    if found := prepared.rows(NEXT_CURSOR, asked):
        cursor_id, match_id, league_id, sent_to, end = found[0]
        delivery = webhook.deliveries.create(
            match_id=match_id,
            league_id=league_id,
            first=sent_to + 1,
            last=min(end, sent_to + (MOST_EVENTS if match_id else 1)),
            leased_until=_end_of_a_lease(now),
        )
        WebhookCursor.objects.filter(id=cursor_id).update(delivery_id=delivery.id, served_at=now)
        return delivery
    return None


def _end_of_a_lease(now: datetime) -> datetime:
    return now + timedelta(seconds=1.5 * settings.WEBHOOK_TIMEOUT + 1)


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


@transaction.atomic
def turn_off(webhook_id: UUID, reason: Webhook.OffReason) -> None:
    now = timezone.now()
    if not Webhook.objects.filter(id=webhook_id, off_reason="").update(off_reason=reason):
        return
    [(dropped, oldest)] = prepared.rows(DROP_THE_BACKLOG, [webhook_id])
    webhook = Webhook.objects.get(id=webhook_id)
    webhook.gaps.create(reason=reason, since=min(oldest or now, now), dropped=dropped)
    waiting = webhook.deliveries.filter(status=Status.PENDING)
    waiting.update(status=Status.FAILED)
    logger.warning("Webhook %s is turned off. %s", webhook_id, reason.label)


def turn_off_those_made_by(token_ids: Collection[UUID]) -> None:
    """One that is off already takes the new reason, and loses its tests and repeats."""
    webhooks = Webhook.objects.filter(token__in=token_ids)
    for webhook in webhooks.order_by("id").select_for_update(no_key=True):
        turn_off(webhook.id, Webhook.OffReason.REVOKED)
        webhooks.filter(id=webhook.id).update(off_reason=Webhook.OffReason.REVOKED)
        webhook.deliveries.filter(status=Status.PENDING).update(status=Status.FAILED)


def turn_off_what_cannot_go_on() -> None:
    for (webhook_id,) in prepared.rows(TOO_FAR_BEHIND, [settings.WEBHOOK_BACKLOG]):
        turn_off(webhook_id, Webhook.OffReason.BACKLOG)
    for webhook in Webhook.objects.filter(off_reason="").exclude(player__in=possible_owners()):
        turn_off(webhook.id, Webhook.OffReason.NOT_ALLOWED)


def purge_old_deliveries() -> None:
    with connection.cursor() as cursor:
        cursor.execute(PURGE_DELIVERIES, [timezone.now() - KEPT_FOR, MOST_KEPT])
        cursor.execute(PURGE_CURSORS)
