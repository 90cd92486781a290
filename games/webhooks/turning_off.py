"""Giving up on an endpoint, and recording what it has missed."""

import logging
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games.models.webhook import Webhook, WebhookDelivery
from games.webhooks.cursors import END
from players.core.db import prepared

DROP_THE_BACKLOG = f"""
    WITH c AS (DELETE FROM games_webhookcursor WHERE webhook_id = %s RETURNING *)
    SELECT coalesce(sum({END} - sent_to), 0)::bigint, min(coalesce(
        (SELECT at FROM games_event WHERE match_id = c.match_id AND number = sent_to + 1),
        (SELECT at FROM games_leaguechange WHERE league_id = c.league_id AND number = sent_to + 1)
    )) FROM c
"""

logger = logging.getLogger("trey")


@transaction.atomic
def turn_off(webhook_id: UUID, reason: Webhook.OffReason) -> None:
    now = timezone.now()
    if not Webhook.objects.filter(id=webhook_id, off_reason="").update(off_reason=reason):
        return
    [(dropped, oldest)] = prepared.rows(DROP_THE_BACKLOG, [webhook_id])
    webhook = Webhook.objects.get(id=webhook_id)
    webhook.gaps.create(reason=reason, since=min(oldest or now, now), dropped=dropped)
    waiting = webhook.deliveries.filter(status=WebhookDelivery.Status.PENDING)
    waiting.update(status=WebhookDelivery.Status.FAILED)
    logger.warning("Webhook %s is turned off. %s", webhook_id, reason.label)
