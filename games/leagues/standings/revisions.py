"""What a league's record of changes says of its cached figures.

A revision is the id of the latest `LeagueChange` that touched a counted result.
"""

from typing import NamedTuple
from uuid import UUID

from msgspec import convert

from games.leagues.filters import Filter
from games.leagues.standings.results import PlaceInOrder
from games.models.league_change import EDITS
from games.stats.reviews.accuracy import REVIEWED, Reviewed
from players.core.db import prepared
from players.core.db.batches import shared_rows

LATEST = """
    LEFT JOIN (
        SELECT id, at FROM games_leaguechange WHERE league_id = %s AND {} ORDER BY id DESC LIMIT 1
    )"""
VERSION = f"""
    SELECT coalesce(results.id, 0), results.at::text, edits::text FROM (SELECT) league
    {LATEST.format("touches_from IS NOT NULL")} results ON true
    {LATEST.format(f"type IN {EDITS}")} edits ON true
"""
SINCE = """
    FROM games_leaguechange c
    WHERE league_id = %(league)s AND id > %(kept_at)s AND touches_from IS NOT NULL
"""
#: Those that touch a result in a span, up to the last one added. With no match, they touch all
#: from their date on.
TOUCHING = f"""{SINCE} AND touches_from <= %(played_at)s AND (match_id IS NULL OR EXISTS (
    SELECT FROM games_match m WHERE m.id = match_id
        AND played_at >= coalesce(%(start)s::timestamptz, '-infinity')
        AND (played_at, created_at, m.id) <= (%(played_at)s, %(created_at)s, %(id)s)
))"""
REWRITTEN = f"SELECT {TOUCHING} AND type <> 'reviewed' AND from_player IS NULL LIMIT 1"
LATE_REVIEWS = f"SELECT match_id {TOUCHING} AND type = 'reviewed' AND id <= %(up_to)s"
REVIEWS = f"""
    SELECT player_id, to_json(review) FROM games_seat, LATERAL (
        SELECT {REVIEWED} FROM games_seatreview WHERE seat_id = id
    ) review WHERE match_id = ANY(%s::uuid[])
"""
HANDOVERS = f"SELECT from_player, to_player {SINCE} AND from_player IS NOT NULL"


class Version(NamedTuple):
    """While it stays the same, so do the league's standings."""

    revision: int
    #: Tells apart two revisions of one number, as restoring a backup makes them.
    revised_at: str | None
    #: Changes with its members, their names, its settings, its seasons and its adjustments.
    edits: str | None


def version_of(league_id: int) -> Version:
    return Version(*shared_rows(VERSION, league_id, league_id)[0])


def is_rewritten(league_id: int, filter: Filter, last: PlaceInOrder, kept_at: int) -> bool:
    """Whether a result up to the `last` has come, gone or changed since that revision."""
    return bool(prepared.rows(REWRITTEN, _touching(league_id, filter, last, kept_at)))


def late_reviews(
    league_id: int, filter: Filter, last: PlaceInOrder, kept_at: int, up_to: int
) -> list[tuple[UUID, Reviewed]]:
    """Those stored between two revisions, for results up to the `last`, each with its player."""
    asked = _touching(league_id, filter, last, kept_at) | {"up_to": up_to}
    reviewed = [id for (id,) in prepared.rows(LATE_REVIEWS, asked)]
    counted = list(filter.counted(league_id).filter(id__in=reviewed).values_list("id", flat=True))
    rows = prepared.rows(REVIEWS, [counted]) if counted else []
    return convert(rows, list[tuple[UUID, Reviewed]])


def handovers(league_id: int, kept_at: int) -> list[tuple[UUID, ...]]:
    """Since that revision, in order: each player whose results now have another id, and that id."""
    return prepared.rows(f"{HANDOVERS} ORDER BY id", {"league": league_id, "kept_at": kept_at})


def _touching(
    league_id: int, filter: Filter, last: PlaceInOrder, kept_at: int
) -> dict[str, object]:
    place = dict(zip(("played_at", "created_at", "id"), last, strict=True))
    return {"league": league_id, "kept_at": kept_at, "start": filter.span.since, **place}
