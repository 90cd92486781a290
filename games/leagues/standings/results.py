"""A league's results in the order of play, a batch at a time so that memory stays flat."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from operator import attrgetter
from uuid import UUID

from django.db.models import QuerySet
from msgspec import Struct
from msgspec.json import Decoder

from games.models import Match
from games.stats.batches import ids_in_batches
from games.stats.reviews.accuracy import REVIEWED, Reviewed
from games.stats.selection import STANDING_EVENTS
from games.stats.totals import TOTAL_EVENTS, paper_totals
from players.core.api.pages import after
from players.core.db import prepared
from players.core.db.retries import give_back_the_connection
from players.core.pauses import with_pauses

#: Matches that are dated alike come as they were entered.
ORDER_OF_PLAY = ("played_at", "created_at", "id")
PlaceInOrder = tuple[datetime, datetime, UUID]

#: Each `Result`, with its placings by seat, and its `Scored` events. With no league, it has no
#: reviews. OFFSET 0 keeps the planner on the indexes, however many other matches are stored.
RESULTS = f"""
    SELECT to_json(result)::text, array_to_json(ARRAY(SELECT data FROM {STANDING_EVENTS}))::text
    FROM unnest(%b::uuid[]) WITH ORDINALITY wanted (id, n),
    LATERAL (SELECT *, id AS match_id FROM games_match WHERE id = wanted.id OFFSET 0) mine,
    LATERAL (
        SELECT mine.id, played_at, created_at, dice, ranked, voided, tournament_id AS tournament,
            (SELECT slug FROM games_variant WHERE id = variant_id) AS variant,
            ARRAY(SELECT placed FROM (
                SELECT player_id, place, CASE WHEN %s THEN (
                    SELECT review FROM (
                        SELECT {REVIEWED} FROM games_seatreview
                        WHERE seat_id = s.id AND s.match_id <> ALL(ARRAY(
                            SELECT match_id FROM games_leaguechange
                            WHERE league_id = %s AND id > %s
                                AND touches_from IS NOT NULL AND type = 'reviewed'
                        ))
                    ) review
                ) END AS review
                FROM games_seat s WHERE s.match_id = mine.id ORDER BY number
            ) placed) AS placings
    ) result ORDER BY wanted.n
"""


class Placing(Struct, gc=False):
    player_id: UUID
    place: int
    #: The sum of its plain totals, and how many turns they cover. One from paper may cover several.
    total: int = 0
    turns: int = 0
    review: Reviewed | None = None

    def add(self, total: int, turns: int = 1) -> None:
        self.total += total
        self.turns += turns


class Scored(Struct, gc=False):
    """A `turn_ended`, which has a `seat` and a `total`, or a `reported`, which has the others."""

    seat: int = 0
    total: int | None = None
    totals: tuple[int | None, ...] = ()
    turns: tuple[int, ...] = ()


def by_place(by_seat: list[Placing], events: Iterable[Scored] = ()) -> list[Placing]:
    """The winner first, once the events' totals have been added."""
    for event in events:
        if event.total is not None:
            by_seat[event.seat].add(event.total)
        elif event.totals:
            for seat, total, turns in paper_totals(event.totals, event.turns):
                by_seat[seat].add(total, turns)
    return sorted(by_seat, key=attrgetter("place"))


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


_result, _scored = Decoder(Result).decode, Decoder(list[Scored]).decode


def results_of(
    matches: QuerySet[Match], league_id: int | None = None, revision: int | None = None
) -> Iterator[list[Result]]:
    """`matches` are finished, and of a game with places.

    They have reviews only if a league is named, and then those stored by its `revision`.
    """
    for ids in in_order_of_play(matches):
        with_reviews = league_id is not None
        rows = prepared.rows(RESULTS, [TOTAL_EVENTS, ids, with_reviews, league_id, revision])
        give_back_the_connection()
        yield [_with_totals(_result(result), events) for result, events in with_pauses(rows)]


def _with_totals(result: Result, events: str) -> Result:
    result.placings[:] = by_place(result.placings, _scored(events))
    return result


def played_after(last: PlaceInOrder | None, matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.filter(after(ORDER_OF_PLAY, last)) if last else matches


def in_order_of_play(matches: QuerySet[Match]) -> Iterator[list[UUID]]:
    """Their ids. Any that never started come last."""
    yield from ids_in_batches(matches.exclude(played_at=None), *ORDER_OF_PLAY[:-1])
    yield from ids_in_batches(matches.filter(played_at=None), "created_at")
