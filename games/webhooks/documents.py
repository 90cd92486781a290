"""A webhook and its deliveries as JSON."""

from datetime import datetime
from typing import Any, Literal, Self, cast
from uuid import UUID

from django.db.models import QuerySet
from msgspec import Struct

from games.models import webhook as models

WebhookType = Literal["match.moved", "league.changed", "player.wanted"]
OffReason = Literal["gone", "failing", "backlog", "not_allowed", "revoked"]


class WebhookGap(Struct, frozen=True):
    """Some of what happened from `since` to `until` was not sent. `until` is null while the webhook
    is off. `dropped` events and changes were waiting when it was turned off.
    """

    reason: OffReason
    since: datetime
    until: datetime | None
    dropped: int


class Webhook(Struct, frozen=True):
    """An endpoint. `gaps` are the latest times when it was off, newest first."""

    id: UUID
    url: str
    types: list[WebhookType]
    enabled: bool
    disabled_reason: OffReason | None
    gaps: list[WebhookGap]
    created_at: datetime

    @classmethod
    def of(cls, row: models.Webhook, **more: Any) -> Self:
        gaps = sorted(row.gaps.all(), key=lambda gap: -gap.id)
        return cls(
            id=row.id,
            url=row.url,
            types=cast(list[WebhookType], row.types),
            enabled=not row.off_reason,
            disabled_reason=cast(OffReason, row.off_reason) or None,
            gaps=[WebhookGap(cast(OffReason, g.reason), g.since, g.until, g.dropped) for g in gaps],
            created_at=row.created_at,
            **more,
        )


class CreatedWebhook(Webhook, frozen=True):
    """`secret` verifies its deliveries, and is shown only now."""

    secret: str


class WebhookDelivery(Struct, frozen=True):
    """`id` is its `webhook-id`. Any events or change in it are numbered `first` to `last`.

    `attempted_at`, `response_status` and `error` are those of the latest attempt.
    """

    id: UUID
    type: Literal["match.moved", "league.changed", "player.wanted", "webhook.test"]
    match: UUID | None
    league: str | None
    first: int | None
    last: int | None
    status: Literal["pending", "delivered", "failed"]
    attempts: int
    attempted_at: datetime | None
    response_status: int | None
    error: str | None
    next_attempt_at: datetime | None
    created_at: datetime

    @classmethod
    def of(cls, row: models.WebhookDelivery) -> Self:
        return cls(
            id=row.id,
            type=cast(Any, row.type),
            match=row.match_id,
            league=row.league.slug if row.league else None,
            first=row.first,
            last=row.last,
            status=cast(Any, row.status),
            attempts=row.attempts,
            attempted_at=row.attempted_at,
            response_status=row.response_status,
            error=row.error or None,
            next_attempt_at=row.next_attempt_at if row.status == "pending" else None,
            created_at=row.created_at,
        )


def webhooks_of(player_id: UUID) -> QuerySet[models.Webhook]:
    rows = models.Webhook.objects.filter(player=player_id)
    return rows.prefetch_related("gaps").order_by("created_at", "id")
