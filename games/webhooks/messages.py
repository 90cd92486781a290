"""What a delivery says. It is made as it is sent, from what its owner may read at that moment."""

from datetime import datetime
from typing import Any

import msgspec
from django.utils import timezone
from standardwebhooks import Webhook as Signer

from games.leagues.access import Actor, Power, may, visit_by_id
from games.leagues.change_feed import as_seen
from games.matches.snapshots import check_may_read, read_match
from games.models.webhook import WebhookDelivery
from games.narration.documents import narrated_stretch
from players.core.caller import Caller
from players.core.problems import NotFound


def body_of(delivery: WebhookDelivery) -> bytes:
    """Raises NotFound if its owner has lost the right to it."""
    if delivery.match_id:
        at, data = _match_moved(delivery)
    elif delivery.league_id:
        at, data = _league_changed(delivery)
    else:
        at, data = delivery.created_at, {"webhook": delivery.webhook_id}
    return msgspec.json.encode({"type": delivery.type, "timestamp": at, "data": data})


def headers_of(delivery: WebhookDelivery, body: bytes) -> dict[str, str]:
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
