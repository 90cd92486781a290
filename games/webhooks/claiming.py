"""Finding what is due, and taking a delivery in hand so that no other sender does."""

from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.models.webhook import Webhook, WebhookCursor, WebhookDelivery
from games.webhooks.cursors import END
from players.core.db import prepared

MOST_EVENTS = 200
#: For one endpoint, in one process. One that keeps failing gets a single delivery at a time.
MOST_AT_ONCE = 4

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
