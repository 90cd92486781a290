"""Keeping what webhooks store within bounds."""

from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.utils import timezone

from games.models.webhook import Webhook
from games.webhooks.cursors import END
from games.webhooks.deliveries import turn_off
from games.webhooks.endpoints import possible_owners
from players.core.db import prepared

KEPT_FOR = timedelta(days=7)
MOST_KEPT = 1000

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


def turn_off_what_cannot_go_on() -> None:
    for (webhook_id,) in prepared.rows(TOO_FAR_BEHIND, [settings.WEBHOOK_BACKLOG]):
        turn_off(webhook_id, Webhook.OffReason.BACKLOG)
    for webhook in Webhook.objects.filter(off_reason="").exclude(player__in=possible_owners()):
        turn_off(webhook.id, Webhook.OffReason.NOT_ALLOWED)


def purge_old_deliveries() -> None:
    with connection.cursor() as cursor:
        cursor.execute(PURGE_DELIVERIES, [timezone.now() - KEPT_FOR, MOST_KEPT])
        cursor.execute(PURGE_CURSORS)
