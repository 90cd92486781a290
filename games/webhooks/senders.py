"""Sending what is due. Each endpoint has threads of its own, so a slow one holds up no other.

A delivery's body is made as it is sent, from what its owner may read at that moment.
"""

import logging
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any
from uuid import UUID

import msgspec
from django.db import connection
from django.utils import timezone
from standardwebhooks import Webhook as Signer

from games.jobs.sweeps import is_the_databases_fault
from games.leagues.access import Actor, Power, may, visit_by_id
from games.leagues.change_feed import as_seen
from games.matches.snapshots import check_may_read, read_match
from games.models.webhook import Webhook, WebhookDelivery
from games.narration.documents import narrated_stretch
from games.webhooks.deliveries import (
    FAILURES_BEFORE_A_PAUSE,
    MOST_AT_ONCE,
    claim,
    endpoints_due,
    record,
    turn_off,
)
from games.webhooks.endpoints import may_have_webhooks
from games.webhooks.transport import Outcome, post
from games.webhooks.wanted import DealtWith, still_wanted
from players.core.caller import Caller
from players.core.problems import NotFound

#: Each holds a socket. Half are kept for endpoints that have none.
MOST_SENDERS = 500
WITHHELD = Outcome(error="It was not sent, because its owner may not read it.")
UNREADABLE = Outcome(error="The server could not read what was to be sent.")

logger = logging.getLogger("trey")
_senders: Counter[UUID] = Counter()
_counting = threading.Lock()
#: However many senders there are, the process's other work must find a connection.
_connections = threading.Semaphore(2)


def start_senders() -> None:
    for webhook_id, failures, due in endpoints_due():
        most = MOST_AT_ONCE if failures < FAILURES_BEFORE_A_PAUSE else 1
        with _counting:
            for _ in range(due):
                room = MOST_SENDERS // 2 if _senders[webhook_id] else MOST_SENDERS
                if _senders[webhook_id] < most and _senders.total() < room:
                    threading.Thread(target=_send_all, args=[webhook_id], daemon=True).start()
                    _senders[webhook_id] += 1


def _send_all(webhook_id: UUID) -> None:
    try:
        while send_next(webhook_id):
            pass
    except Exception as error:
        if not is_the_databases_fault(error):
            logger.exception("Sending to webhook %s failed.", webhook_id)
    finally:
        with _counting:
            _senders.subtract([webhook_id])
            if not _senders[webhook_id]:
                del _senders[webhook_id]


def send_next(webhook_id: UUID) -> bool:
    """Make one attempt, and say whether there may be another to make at once."""
    with _a_connection():
        if (delivery := claim(webhook_id)) is None:
            return False
        if not may_have_webhooks(delivery.webhook.player_id):
            turn_off(webhook_id, Webhook.OffReason.NOT_ALLOWED)
            record(delivery, WITHHELD, withheld=True)
            return True
        try:
            body = body_of(delivery)
        except NotFound as missing:
            why = Outcome(error=missing.detail) if isinstance(missing, DealtWith) else WITHHELD
            record(delivery, why, withheld=True)
            return True
        except Exception as error:
            if is_the_databases_fault(error):
                raise
            logger.exception("Delivery %s could not be made.", delivery.id)
            record(delivery, UNREADABLE)
            return False
    outcome = post(delivery.webhook.url, _headers_of(delivery, body), body)
    with _a_connection():
        record(delivery, outcome)
    return True


@contextmanager
def _a_connection() -> Iterator[None]:
    with _connections:
        try:
            yield
        finally:
            if not connection.in_atomic_block:
                connection.close()


def body_of(delivery: WebhookDelivery) -> bytes:
    """Raises NotFound if the webhook's owner may no longer read what it tells of."""
    if delivery.match_id:
        at, data = _match_moved(delivery)
    elif delivery.league_id:
        at, data = _league_changed(delivery)
    elif delivery.item_id:
        wanted = still_wanted(delivery)
        at, data = delivery.created_at, {"player": wanted.player, "item": wanted.with_text()}
    else:
        at, data = delivery.created_at, {"webhook": delivery.webhook_id}
    return msgspec.json.encode({"type": delivery.type, "timestamp": at, "data": data})


def _headers_of(delivery: WebhookDelivery, body: bytes) -> dict[str, str]:
    id, now = str(delivery.id), timezone.now()
    return {
        "Content-Type": "application/json",
        "User-Agent": "Trey",
        "webhook-id": id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Signer(delivery.webhook.secret).sign(id, now, body.decode()),
    }


def _match_moved(delivery: WebhookDelivery) -> tuple[datetime, dict[str, Any]]:
    assert delivery.match_id
    assert delivery.first
    snapshot = check_may_read(read_match(delivery.match_id), Caller(delivery.webhook.player_id))
    match, events = narrated_stretch(snapshot, delivery.first - 1, delivery.last)
    return events[-1]["at"], {"match": match, "events": events}


def _league_changed(delivery: WebhookDelivery) -> tuple[datetime, dict[str, Any]]:
    assert delivery.league_id
    assert delivery.last
    owner = delivery.webhook.player_id
    if not may(Actor(player_id=owner), Power.MANAGE, delivery.league_id):
        raise NotFound("Its owner does not manage the league.")
    visit = visit_by_id(delivery.league_id, owner)
    [change] = as_seen(visit, [visit.league.changes.get(number=delivery.last)])
    return change.at, {"league": visit.league.slug, "change": change}
