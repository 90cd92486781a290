"""A league's results in the order of play, a batch at a time so that memory stays flat."""

from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from uuid import UUID

from django.db.models import QuerySet
from msgspec import Struct
from msgspec.json import Decoder

from games.models import Match
from games.stats.batches import ids_in_batches
from games.stats.selection import LOG_WITHOUT_UNDONE
from games.stats.totals import TOTAL_EVENTS, TOTALS
from games.strategy.figures import DECIMALS
from players.core.api.pages import after
from players.core.db import prepared
from players.core.db.retries import give_back_the_connection
from players.core.pauses import with_pauses

#: Matches that are dated alike come as they were entered.
ORDER_OF_PLAY = ("played_at", "created_at", "id")
PlaceInOrder = tuple[datetime, datetime, UUID]

#: A `Reviewed`. Luck is a decimal, since a sum of floats would depend on their order.
REVIEWED = f"in_points, luck::numeric(20, {DECIMALS})::text, rounds, choices, mistakes"
#: OFFSET 0 keeps the planner on the indexes, however many other matches are stored.
RESULTS = f"""
    WITH mine AS MATERIALIZED (
        SELECT m.*, m.id AS match_id, 0 AS seat, wanted.n
        FROM unnest(%s::uuid[]) WITH ORDINALITY wanted (id, n), LATERAL (
            SELECT id, dice, played_at, created_at, ranked, voided, variant_id, tournament_id
            FROM games_match WHERE id = wanted.id OFFSET 0
        ) m
    ) {LOG_WITHOUT_UNDONE} {TOTALS}
    SELECT to_json(result)::text FROM (
        SELECT match_id, array_agg(seat) seats, array_agg(total) totals, array_agg(turns) turns
        FROM (TABLE totals UNION ALL SELECT match_id, NULL, NULL, NULL FROM mine) of_every_match
        GROUP BY match_id
    ) t JOIN mine USING (match_id), LATERAL (
        SELECT id, played_at, created_at, dice, ranked, voided, tournament_id AS tournament,
            (SELECT slug FROM games_variant WHERE id = variant_id) AS variant,
            ARRAY(SELECT placed FROM (
                SELECT player_id, place, own.*,
                    (SELECT name FROM players_player WHERE id = player_id),
                    (SELECT review FROM (
                        SELECT {REVIEWED} FROM games_seatreview
                        WHERE seat_id = s.id AND s.match_id <> ALL(ARRAY(
                            SELECT match_id FROM games_leaguechange
                            WHERE league_id = %s AND id > %s
                                AND touches_from IS NOT NULL AND type = 'reviewed'
                        ))
                    ) review)
                FROM games_seat s, LATERAL (
                    SELECT coalesce(array_agg(total), '{{}}') totals, coalesce(sum(turns), 0) turns
                    FROM unnest(t.seats, t.totals, t.turns) scored (seat, total, turns)
                    WHERE scored.seat = s.number
                ) own
                WHERE s.match_id = mine.id ORDER BY place, number
            ) placed) AS placings
    ) result ORDER BY mine.n
"""


class Reviewed(Struct, frozen=True):
    """A seat's review, as in `SeatReview`."""

    in_points: bool
    luck: Decimal
    rounds: int
    choices: int
    mistakes: int


class Placing(Struct):
    player_id: UUID
    name: str
    place: int
    #: The plain totals, and how many turns they cover: one from paper may cover several.
    totals: list[int] = []
    turns: int = 0
    review: Reviewed | None = None

    def add(self, total: int, turns: int = 1) -> None:
        self.totals.append(total)
        self.turns += turns


class Result(Struct, frozen=True):
    id: UUID
    played_at: datetime
    created_at: datetime
    #: The winner first.
    placings: list[Placing]
    ranked: bool = True
    voided: bool = False
    variant: str = ""
    dice: str = ""
    tournament: UUID | None = None


_result = Decoder(Result).decode


def results_of(
    matches: QuerySet[Match], league_id: int | None = None, revision: int | None = None
) -> Iterator[list[Result]]:
    """`matches` are finished, and of a game with places.

    Reviews that were stored after the league's `revision` are left out.
    """
    for ids in in_order_of_play(matches):
        rows = prepared.rows(RESULTS, [ids, TOTAL_EVENTS, league_id, revision])
        give_back_the_connection()
        yield [_result(row[0]) for row in with_pauses(rows)]


def played_after(last: PlaceInOrder | None, matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.filter(after(ORDER_OF_PLAY, last)) if last else matches


def in_order_of_play(matches: QuerySet[Match]) -> Iterator[list[UUID]]:
    """Their ids. Any that never started come last."""
    yield from ids_in_batches(matches.exclude(played_at=None), *ORDER_OF_PLAY[:-1])
    yield from ids_in_batches(matches.filter(played_at=None), "created_at")
