"""Which logs an endpoint follows.

A match's own write opens and closes its cursors: see games.matches.store.sql. Here are
the cases that no such write sees.
"""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db import connection
from django.db.models import QuerySet

from games.leagues.change_feed import latest_numbers
from games.matches.store.sql import AUDIENCE
from games.models import Match, Membership
from games.models.match import OPEN
from games.models.webhook import LEAGUE_CHANGED, MATCH_MOVED, Webhook, WebhookCursor
from players.core.db import prepared

#: The number of the last event or change that the cursor `c` is to reach, so far.
END = """coalesce(
    c.until,
    (SELECT version FROM games_match WHERE id = c.match_id),
    (SELECT max(number) FROM games_leaguechange WHERE league_id = c.league_id),
    0
)"""
FOLLOW_MATCHES = f"""
    INSERT INTO games_webhookcursor (webhook_id, match_id, sent_to, until)
    SELECT w.id, m.id, CASE WHEN m.finished_at IS NULL THEN m.version ELSE 0 END,
        CASE WHEN m.finished_at IS NOT NULL THEN m.version END
    FROM games_match m, LATERAL ({AUDIENCE}) audience (account), games_webhook w
    WHERE m.id = ANY(%s::uuid[]) AND w.id = ANY(%s::uuid[]) AND w.player_id = account
        AND '{MATCH_MOVED}' = ANY(w.types) AND (m.finished_at IS NULL OR m.dice = 'reported')
    ON CONFLICT DO NOTHING
"""
OF_MEMBERS = """
    SELECT id FROM games_webhook w WHERE off_reason = ''
        AND EXISTS (SELECT FROM games_membership WHERE league_id = %s AND player_id = w.player_id)
"""


def follow_from_now(webhook: Webhook) -> None:
    """The caller has locked its account, so that no match takes it in meanwhile."""
    WebhookCursor.objects.filter(webhook=webhook).delete()
    _follow_matches(_open_among(Match.objects.of_account(webhook.player_id)), [webhook.id])
    if LEAGUE_CHANGED in webhook.types:
        managed = Membership.objects.managers().filter(player=webhook.player_id)
        latest = latest_numbers(list(managed.values_list("league", flat=True)))
        _follow_leagues((webhook.id, *each) for each in latest.items())


def follow_a_change(
    league_id: int, type: str, match_ids: Sequence[UUID | None], tournament_id: UUID | None
) -> None:
    """Results are imported in bulk, a claim or merge hands seats over, and managers come and go."""
    if type not in ("result", "members"):
        return
    webhook_ids = [id for (id,) in prepared.rows(OF_MEMBERS, [league_id])]
    if webhook_ids and type == "result":
        _follow_matches(match_ids, webhook_ids)
    elif webhook_ids:
        _follow_matches(_open_among(Match.objects.filter(league=league_id)), webhook_ids)
        managers = Membership.objects.managers().filter(league=league_id).values("player")
        theirs = Webhook.objects.filter(
            id__in=webhook_ids, player__in=managers, types__contains=[LEAGUE_CHANGED]
        )
        WebhookCursor.objects.filter(league=league_id).exclude(webhook__in=theirs).delete()
        before = latest_numbers([league_id])[league_id] - len(match_ids)
        _follow_leagues((id, league_id, before) for id in theirs.values_list("id", flat=True))


def _open_among(matches: QuerySet[Match]) -> list[UUID]:
    return list(matches.filter(status__in=OPEN).values_list("id", flat=True))


def _follow_matches(match_ids: Sequence[UUID | None], webhook_ids: list[UUID]) -> None:
    """One that is open from where it stands, and a result from paper whole."""
    with connection.cursor() as cursor:
        cursor.execute(FOLLOW_MATCHES, [list(match_ids), webhook_ids])


def _follow_leagues(starts: Iterable[tuple[UUID, int, int]]) -> None:
    cursors = (WebhookCursor(webhook_id=w, league_id=league, sent_to=n) for w, league, n in starts)
    WebhookCursor.objects.bulk_create(cursors, ignore_conflicts=True)
