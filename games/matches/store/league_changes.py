"""The lock on a league's row, and the list of its changes that is appended under it.

Locks are always taken in one order, so that nothing deadlocks: leagues, accounts, matches.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games import followers
from games.models import Membership
from players.core.db import prepared

LOCK_LEAGUE = "SELECT FROM games_league WHERE id = %s FOR NO KEY UPDATE"


def lock_league(league_id: int) -> None:
    """Until the transaction ends, nobody else changes its members, its seats or its results.

    The last move of each of its matches waits for this, so hold it briefly.
    """
    prepared.rows(LOCK_LEAGUE, [league_id])


#: A notice holds the league's id.
LEAGUE_CHANNEL = "trey_leagues"

#: Whether the match `m` is in any of its league's figures. A tournament's have its friendlies.
IN_THE_FIGURES = "(m.ranked OR m.tournament_id IS NOT NULL)"

APPEND = f"""
    WITH appended AS (
        INSERT INTO games_leaguechange (
            league_id, number, type, at, match_id, tournament, touches_from, from_player, to_player
        )
        SELECT %(league)s, n + (
            SELECT coalesce(max(number), 0) FROM games_leaguechange WHERE league_id = %(league)s
        ), %(type)s::text, %(at)s, match_id, %(tournament)s::uuid,
        coalesce(%(since)s::timestamptz, (
            SELECT played_at FROM games_match m
            WHERE id = match_id AND {IN_THE_FIGURES} AND %(type)s::text <> 'tournament'
        )), %(from_player)s::uuid, %(to_player)s::uuid
        FROM unnest(%(matches)s::uuid[]) WITH ORDINALITY about (match_id, n)
    )
    SELECT pg_notify('{LEAGUE_CHANNEL}', %(notice)s)
"""
#: A name is no history, so only the latest is kept.
APPEND_A_RENAME = """
    WITH dropped AS (
        DELETE FROM games_leaguechange WHERE league_id = %(league)s AND type = 'renamed'
    )
    INSERT INTO games_leaguechange (league_id, type, at) VALUES (%(league)s, 'renamed', now())
    RETURNING true
"""


class Moved(NamedTuple):
    """Results that have changed hands, as `LeagueChange` records it."""

    since: datetime | None = None
    from_player: UUID | None = None
    to_player: UUID | None = None


@transaction.atomic(savepoint=False)
def append_changes(
    league_id: int,
    type: str,
    match_ids: Sequence[UUID | None] = (None,),
    tournament_id: UUID | None = None,
) -> None:
    """One for each of `match_ids`."""
    lock_league(league_id)
    append_under_lock(league_id, type, match_ids, tournament_id)


def append_under_lock(
    league_id: int,
    type: str,
    match_ids: Sequence[UUID | None],
    tournament_id: UUID | None,
    moved: Moved | None = None,
) -> None:
    about = {"type": str(type), "matches": list(match_ids), "tournament": tournament_id}
    where = {"league": league_id, "notice": str(league_id), "at": timezone.now()}
    prepared.rows(APPEND, about | where | (moved or Moved())._asdict())
    followers.league_changed(league_id, str(type), match_ids, tournament_id)


@transaction.atomic(savepoint=False)
def append_a_rename(player_id: UUID) -> None:
    """In each of the account's leagues. The caller has not locked the account yet."""
    memberships = Membership.objects.filter(player=player_id).order_by("league_id")
    for league_id in memberships.values_list("league", flat=True):
        lock_league(league_id)
        prepared.rows(APPEND_A_RENAME, {"league": league_id})
