"""Saving reviews, many in one statement."""

from collections.abc import Sequence

import msgspec

from games.reviews.computing import Computed
from players.core.db import prepared

# New figures change a league's standings, so its lock comes first. It is held for this statement
# only: a process of low priority could keep a transaction, and so a match's last move, waiting.
# A match may have been reopened since its review was begun, and then that review is dropped.
SAVE = """
    WITH saved AS (
        INSERT INTO games_matchreview (match_id, due, document)
        SELECT id, false, document
        FROM unnest(%(ids)s::uuid[], %(versions)s::int[], %(documents)b::bytea[])
            AS new (id, version, document)
        WHERE (%(league)s::bigint IS NULL OR EXISTS (
            SELECT FROM games_league WHERE id = %(league)s FOR NO KEY UPDATE SKIP LOCKED
        )) AND EXISTS (
            SELECT FROM games_match m
            WHERE m.id = new.id AND m.version = new.version AND m.status <> 'playing'
            FOR SHARE SKIP LOCKED
        )
        ORDER BY id
        ON CONFLICT (match_id) DO UPDATE SET due = false, document = excluded.document
            WHERE games_matchreview.document IS NULL
        RETURNING match_id
    )
    INSERT INTO games_seatreview (seat_id, in_points, luck, rounds, choices, mistakes)
    SELECT s.id, in_points, luck, rounds, choices, mistakes
    FROM json_to_recordset(%(seats)s::json) AS new (
        match_id uuid, seat int, in_points bool, luck float8, rounds int, choices int, mistakes int
    )
    JOIN saved USING (match_id)
    JOIN games_seat s ON s.match_id = new.match_id AND s.number = new.seat
    RETURNING 1
"""


def save_reviews(league_id: int | None, reviews: Sequence[Computed]) -> bool:
    """Of one league's matches, or of casual ones. If the league is locked, they stay due.

    It says whether any was saved. One that someone else has saved is left as it is.
    """
    seats = [
        {"match_id": each.match.id, "in_points": each.in_points, **msgspec.structs.asdict(seat)}
        for each in reviews
        for seat in each.seats
    ]
    params = {
        "league": league_id,
        "ids": [each.match.id for each in reviews],
        "versions": [each.match.version for each in reviews],
        "documents": [each.document for each in reviews],
        "seats": msgspec.json.encode(seats).decode(),
    }
    return bool(prepared.rows(SAVE, params))
