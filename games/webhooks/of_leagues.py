"""An organiser's webhooks. Each belongs to a league token, and ends when that is revoked."""

from collections.abc import Collection

from django.db.models import QuerySet

from games.leagues.changes import changing
from games.leagues.members.managers import create_league_token, league_tokens
from games.leagues.permissions import By, Power
from games.models import League, Membership
from games.models.webhook import Webhook
from games.webhooks.endpoints import create_webhook
from players.core.problems import Invalid


def webhooks_of_league(league: League) -> QuerySet[Webhook]:
    """Not those of managers who are people: theirs are their own."""
    rows = Webhook.objects.filter(player__in=league_tokens(league).values("player"))
    return rows.select_related("player").order_by("created_at")


def create_league_webhook(
    league: League, token: Membership | None, url: str, types: Collection[str], by: By
) -> Webhook:
    """With no `token`, one is made for it, whose text nobody ever sees."""
    with changing(league.id, by, Power.ORGANISE):
        if token is None:
            token, _ = create_league_token(league, "Webhook", by)
        elif not league_tokens(league).filter(id=token.id).exists():
            raise Invalid.at("token", detail="Choose one of this league's tokens that is in use.")
        return create_webhook(token.player_id, url, types)
