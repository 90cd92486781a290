"""What has changed in a league, as its triggers have noted it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from msgspec import convert

from games.leagues.filters import Filter
from games.leagues.standings.results import REVIEWED, PlaceInOrder, Reviewed
from games.matches.store.league_changes import lock_league
from games.models.result_revision import IN_BULK
from players.core.db import prepared
from players.core.db.batches import shared_rows

VERSION = """
    SELECT coalesce(latest.number, 0), latest.at::text,
        (SELECT bit_xor(mark) FROM games_leagueedit WHERE league_id = %s)
    FROM (SELECT) league LEFT JOIN (
        SELECT number, at FROM games_resultrevision WHERE league_id = %s
        ORDER BY number DESC LIMIT 1
    ) latest ON true
"""
#: The date of a revision that may touch any match.
ANY_TIME = "'1000-01-01T00:00Z'"
#: The revisions since one, that touch the results in a span up to the last one added.
TOUCHING = f"""
    SELECT number, reviewed_seat FROM games_resultrevision
    WHERE league_id = %s AND number > %s
        AND (played_at <= {ANY_TIME} OR played_at >= coalesce(%s::timestamptz, {ANY_TIME}))
        AND (played_at, created_at, match_id) <= (%s, %s, %s)
"""
REWRITTEN = f"{TOUCHING} AND reviewed_seat IS NULL LIMIT 1"
LATE_REVIEWS = f"""
    SELECT (SELECT player_id FROM games_seat WHERE id = reviewed_seat), to_json(review)
    FROM ({TOUCHING} AND number <= %s) touching, LATERAL (
        SELECT {REVIEWED} FROM games_seatreview WHERE seat_id = reviewed_seat OFFSET 0
    ) review
"""
NOTE_ANY_MATCH = f"""
    INSERT INTO games_resultrevision (league_id, number, played_at, created_at, match_id)
    SELECT %(league)s, coalesce(max(number), 0) + 1, {ANY_TIME}, now(), gen_random_uuid()
    FROM games_resultrevision WHERE league_id = %(league)s RETURNING true
"""
#: No trigger notes a friendly, so a tournament's are known by a digest of their seats.
FRIENDLIES = """
    SELECT sum(hashtextextended((m.id, m.played_at, m.version, s.number, s.player_id, EXISTS (
        SELECT FROM games_seatreview WHERE seat_id = s.id
    ))::text, 0))::text
    FROM games_match m JOIN games_seat s ON s.match_id = m.id
    WHERE m.tournament_id = %s AND m.status = 'finished' AND NOT m.voided AND NOT m.ranked
"""
SET_IN_BULK = f"SELECT set_config('{IN_BULK}', %s, true)"


class Version(NamedTuple):
    """While it stays the same, so do the league's standings."""

    revision: int
    #: Tells apart two revisions of one number, as a rollback or a restore makes them.
    revised_at: str | None
    #: Changes with its members, their names, its seasons and its adjustments.
    edits: int | None


def version_of(league_id: int) -> Version:
    return Version(*shared_rows(VERSION, league_id, league_id)[0])


def friendlies_version(filter: Filter) -> str | None:
    """Changes with the friendlies that the filter counts. Only a tournament's has any."""
    return prepared.rows(FRIENDLIES, [filter.tournament.id])[0][0] if filter.tournament else None


def is_rewritten(league_id: int, filter: Filter, last: PlaceInOrder, since: int) -> bool:
    """Whether a result up to the `last` has come, gone or changed since that revision."""
    return bool(prepared.rows(REWRITTEN, [league_id, since, filter.span.since, *last]))


def late_reviews(
    league_id: int, filter: Filter, last: PlaceInOrder, since: int, up_to: int
) -> list[tuple[UUID, Reviewed]]:
    """Those stored between two revisions, for results up to the `last`, each with its player."""
    rows = prepared.rows(LATE_REVIEWS, [league_id, since, filter.span.since, *last, up_to])
    return convert(rows, list[tuple[UUID, Reviewed]])


@contextmanager
def noted_afterwards(league_id: int) -> Iterator[None]:
    """A transaction for writing thousands of one league's results, which are then replayed.

    The triggers would lock the league from the first of them. This locks it only at the end.
    """
    with transaction.atomic():
        prepared.rows(SET_IN_BULK, ["on"])
        yield
        prepared.rows(SET_IN_BULK, ["off"])
        lock_league(league_id)
        prepared.rows(NOTE_ANY_MATCH, {"league": league_id})
