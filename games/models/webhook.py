"""Webhooks. The logs of matches and leagues are what is sent, so these rows hold no names."""

import uuid
from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.db.models.functions import Now
from django.utils import timezone

from players.core.caller import Caller

LONGEST_URL = 2000
MATCH_MOVED, LEAGUE_CHANGED, TEST = "match.moved", "league.changed", "webhook.test"
PLAYER_WANTED = "player.wanted"
DEFAULT_TYPES = (MATCH_MOVED, LEAGUE_CHANGED)
TYPES = (*DEFAULT_TYPES, PLAYER_WANTED)
#: A checked link would let a move wait for, or fail by, the deleting of a webhook.
UNCHECKED: dict[str, Any] = {"related_name": "+", "db_constraint": False, "db_index": False}


class Webhook(models.Model):
    """An endpoint, which hears what its account could read."""

    class OffReason(models.TextChoices):
        GONE = "gone", "It answered 410 Gone."
        FAILING = "failing", "A delivery failed for three days."
        BACKLOG = "backlog", "Too much was waiting to be sent."
        NOT_ALLOWED = "not_allowed", "Its owner may not have webhooks on this server."
        REVOKED = "revoked", "The token that made it was revoked."

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey("players.Player", models.CASCADE, related_name="webhooks")
    #: The one that made it. None once that is revoked, and if the admin or release 1.1 made it.
    token = models.ForeignKey("players.Token", models.SET_NULL, null=True, related_name="+")
    url = models.CharField(max_length=LONGEST_URL)
    types = ArrayField(models.TextField())
    secret = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    #: Empty while it is on.
    off_reason = models.CharField(max_length=12, choices=OffReason, blank=True)
    #: Attempts that have failed since one last succeeded.
    failures = models.PositiveIntegerField(default=0)
    paused_until = models.DateTimeField(default=timezone.now)
    #: The items that still wait, and for which `player.wanted` is not to be queued again.
    told = ArrayField(models.UUIDField(), default=list, db_default=[])

    def __str__(self) -> str:
        return f"Webhook {str(self.id)[:8]}"

    @property
    def owner(self) -> Caller:
        return Caller(
            self.player_id, self.token_id, scopes=self.token.scopes if self.token else None
        )


class WebhookGap(models.Model):
    """A time whose events and changes were not all sent."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="gaps")
    reason = models.CharField(max_length=12, choices=Webhook.OffReason)
    since = models.DateTimeField()
    #: None until the endpoint is turned on again.
    until = models.DateTimeField(null=True)
    #: How many were waiting when it was turned off.
    dropped = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return f"Gap since {self.since}"


class WebhookCursor(models.Model):
    """How far an endpoint has got in the log of one match or league. What lies beyond is due."""

    webhook = models.ForeignKey(Webhook, models.DO_NOTHING, **UNCHECKED)
    match = models.ForeignKey("games.Match", models.DO_NOTHING, null=True, **UNCHECKED)
    league = models.ForeignKey("games.League", models.DO_NOTHING, null=True, **UNCHECKED)
    sent_to = models.PositiveBigIntegerField()
    #: The last event to send, once the match is over or the account has no part in it.
    until = models.PositiveBigIntegerField(null=True)
    #: The delivery under way, which all that follows waits for.
    delivery_id = models.UUIDField(null=True)
    served_at = models.DateTimeField(db_default=Now())

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_cursor_per_match", fields=["webhook", "match"]),
            models.UniqueConstraint(name="one_cursor_per_league", fields=["league", "webhook"]),
        ]
        indexes = [models.Index(name="cursor_by_turn", fields=["webhook", "served_at"])]

    def __str__(self) -> str:
        return f"Cursor at {self.sent_to}"


class WebhookDelivery(models.Model):
    """A stretch of a log, or an item of an inbox. Its body is made afresh for each attempt."""

    class Status(models.TextChoices):
        PENDING = "pending", "Waiting"
        DELIVERED = "delivered", "Delivered"
        FAILED = "failed", "Failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries", db_index=False)
    match = models.ForeignKey("games.Match", models.DO_NOTHING, null=True, **UNCHECKED)
    league = models.ForeignKey("games.League", models.DO_NOTHING, null=True, **UNCHECKED)
    #: In a `player.wanted`.
    player = models.ForeignKey("players.Player", models.DO_NOTHING, null=True, **UNCHECKED)
    item_id = models.UUIDField(null=True)
    #: The numbers of its events, or of its change.
    first = models.PositiveBigIntegerField(null=True)
    last = models.PositiveBigIntegerField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    attempts = models.PositiveIntegerField(default=0)
    #: Of a test, or of one that is sent again. Any other is tried for days.
    tries_left = models.PositiveSmallIntegerField(null=True)
    next_attempt_at = models.DateTimeField(default=timezone.now)
    #: A sender has it in hand. If that one dies, another takes it at this time.
    leased_until = models.DateTimeField(null=True)

    attempted_at = models.DateTimeField(null=True)
    response_status = models.PositiveSmallIntegerField(null=True)
    #: In the server's own words, never the receiver's.
    error = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(name="delivery_by_age", fields=["webhook", "-created_at", "-id"]),
            models.Index(
                name="pending_delivery",
                fields=["webhook", "next_attempt_at"],
                condition=Q(status="pending"),
            ),
        ]

    def __str__(self) -> str:
        return f"Delivery {str(self.id)[:8]}"

    @property
    def type(self) -> str:
        if self.item_id:
            return PLAYER_WANTED
        return MATCH_MOVED if self.match_id else LEAGUE_CHANGED if self.league_id else TEST
