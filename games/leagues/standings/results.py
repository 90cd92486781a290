"""A league's results in the order of play, a batch at a time so that memory stays flat."""

from collections.abc import Iterator
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from msgspec import Struct
from msgspec.json import Decoder

from games.models import Match
from games.stats.batches import ids_in_batches
from games.stats.selection import LOG_WITHOUT_UNDONE
from players.core.db import prepared

#: OFFSET 0 keeps the planner on the indexes, however many other matches are stored.
RESULTS = f"""
    WITH mine AS MATERIALIZED (
        SELECT m.*, m.id AS match_id, 0 AS seat, wanted.n
        FROM unnest(%s::uuid[]) WITH ORDINALITY wanted (id, n), LATERAL (
            SELECT id, dice, played_at, ranked, voided, variant_id
            FROM games_match WHERE id = wanted.id OFFSET 0
        ) m
    ) {LOG_WITHOUT_UNDONE}, turns AS (
        SELECT match_id, (data->>'seat')::int AS seat, (data->>'total')::int AS total
        FROM log WHERE type = 'turn_ended'
        UNION ALL
        SELECT match_id, n::int - 1, total::int
        FROM log, jsonb_array_elements_text(data->'totals') WITH ORDINALITY reported (total, n)
        WHERE type = 'reported'
        UNION ALL
        SELECT match_id, NULL, NULL FROM mine
    )
    SELECT to_json(result)::text FROM (
        SELECT match_id, array_agg(seat) AS seats, array_agg(total) AS totals
        FROM turns GROUP BY match_id
    ) turns JOIN mine USING (match_id), LATERAL (
        SELECT id, played_at, dice, ranked, voided,
            (SELECT slug FROM games_variant WHERE id = variant_id) AS variant,
            ARRAY(SELECT placed FROM (
                SELECT player_id, place,
                    (SELECT name FROM players_player WHERE id = player_id),
                    ARRAY(
                        SELECT total FROM unnest(turns.seats, turns.totals) turn (seat, total)
                        WHERE turn.seat = s.number AND total IS NOT NULL
                    ) AS totals
                FROM games_seat s WHERE s.match_id = mine.id ORDER BY place, number
            ) placed) AS placings
    ) result ORDER BY mine.n
"""


class Placing(Struct, frozen=True):
    player_id: UUID
    name: str
    place: int
    #: The plain total of each completed turn.
    totals: list[int]


class Result(Struct, frozen=True):
    id: UUID
    played_at: datetime
    variant: str
    dice: str
    ranked: bool
    voided: bool
    #: The winner first.
    placings: list[Placing]


_result = Decoder(Result).decode


def results_of(matches: QuerySet[Match]) -> Iterator[list[Result]]:
    """`matches` are finished, and of a game with places."""
    for ids in in_order_of_play(matches):
        yield [_result(row[0]) for row in prepared.rows(RESULTS, [ids, ["turn_ended", "reported"]])]


def in_order_of_play(matches: QuerySet[Match]) -> Iterator[list[UUID]]:
    """Their ids. Those dated alike come as they were entered, and any never started come last."""
    yield from ids_in_batches(matches.exclude(played_at=None), "played_at", "created_at")
    yield from ids_in_batches(matches.filter(played_at=None), "created_at")
