"""Appending to a league's changes, from which its standings and its stream follow."""

from collections.abc import Sequence
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from games.play.store.league_lock import lock_league
from players.core.db import prepared

#: A notice holds the league's id.
LEAGUE_CHANNEL = "trey_leagues"

APPEND = f"""
    WITH revised AS (
        UPDATE games_league SET revision = revision + 1 WHERE id = %(league)s
    ), appended AS (
        INSERT INTO games_leaguechange (league_id, number, type, at, match_id, tournament)
        SELECT %(league)s, n + (
            SELECT coalesce(max(number), 0) FROM games_leaguechange WHERE league_id = %(league)s
        ), %(type)s, %(at)s, match_id, %(tournament)s::uuid
        FROM unnest(%(matches)s::uuid[]) WITH ORDINALITY about (match_id, n)
    )
    SELECT pg_notify('{LEAGUE_CHANNEL}', %(notice)s)
"""


@transaction.atomic(savepoint=False)
def append_changes(
    league_id: int,
    type: str,
    match_ids: Sequence[UUID | None] = (None,),
    tournament_id: UUID | None = None,
) -> None:
    """One for each of `match_ids`. The league's revision rises by one for them all."""
    lock_league(league_id)
    about = {"type": str(type), "matches": list(match_ids), "tournament": tournament_id}
    prepared.rows(
        APPEND, {"league": league_id, "notice": str(league_id), "at": timezone.now(), **about}
    )
    for follower in settings.LEAGUE_CHANGE_FOLLOWERS:
        import_string(follower)(league_id, str(type), match_ids, tournament_id)
