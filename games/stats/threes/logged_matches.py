"""Finished matches of Threes with their logs and reviews, a few at a time, in flat memory."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain
from typing import NamedTuple
from uuid import UUID

from msgspec import Struct
from msgspec.json import Decoder

from games.rules.formats import read_stored_rules
from games.rules.threes.options import ThreesRules
from games.strategy.pausing import with_pauses
from players.core.db import prepared
from players.core.db.retries import give_back_the_connection

MATCHES_AT_A_TIME, EVENTS_AT_A_TIME = 25, 1000

#: OFFSET 0 keeps the planner on the indexes, however many other matches are stored.
LINES = """
    SELECT coalesce(json_agg(json_build_array(number, type, data) ORDER BY number), '[]')::text
    FROM games_event WHERE match_id = {match} AND number > {after} AND number <= {up_to}
"""
LATER_LINES = LINES.format(match="%s", after="%s", up_to="%s")
MATCHES = f"""
    SELECT to_json(facts)::text, ({LINES.format(match="m.id", after=0, up_to="%(events)s")}),
        (SELECT document FROM games_matchreview WHERE match_id = m.id)
    FROM unnest(%(ids)s::uuid[]) WITH ORDINALITY wanted (id, n),
    LATERAL (SELECT * FROM games_match WHERE id = wanted.id OFFSET 0) m,
    LATERAL (
        SELECT m.id, m.played_at, m.created_at, m.league_id, m.tournament_id, m.dice, m.version,
            m.format, m.rules, (SELECT slug FROM games_variant WHERE id = m.variant_id) AS variant,
            ARRAY(SELECT seat FROM (
                SELECT player_id, place, (SELECT name FROM players_player WHERE id = player_id)
                FROM games_seat WHERE match_id = m.id ORDER BY number
            ) seat) AS seats,
            ARRAY(
                SELECT json_build_array(data->'first', data->'last') FROM games_event
                WHERE m.dice = 'real' AND match_id = m.id AND type = 'undone'
            ) AS undone
    ) facts ORDER BY wanted.n
"""


class Fields(Struct, gc=False):
    """Those fields of any event that statistics read."""

    seat: int = 0
    round: int = 0
    dice: tuple[int, ...] = ()
    faces: tuple[int, ...] = ()
    total: int = 0
    moon: bool = False
    seats: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    losers: tuple[int, ...] = ()
    scores: tuple[int, ...] = ()


class Line(Struct, array_like=True, gc=False):
    number: int
    type: str
    fields: Fields


class PlacedSeat(Struct, frozen=True):
    player_id: UUID
    name: str
    place: int


class MatchFacts(Struct, frozen=True):
    id: UUID
    played_at: datetime
    created_at: datetime
    league_id: int | None
    tournament_id: UUID | None
    dice: str
    version: int
    format: int
    rules: dict[str, str | int | bool | None]
    variant: str
    seats: list[PlacedSeat]
    #: The first and last event of each move that was taken back.
    undone: list[tuple[int, int]]


class LoggedMatch(NamedTuple):
    facts: MatchFacts
    #: The JSON of the log's first stretch, which is all of nearly every log.
    first_lines: str
    #: Compressed, if it is stored yet.
    review: bytes | None

    @property
    def rules(self) -> ThreesRules:
        stored = read_stored_rules(self.facts.format, "threes", self.facts.rules)
        return ThreesRules(**stored)

    def lines(self) -> Iterator[Line]:
        """Those that were not taken back."""
        undone = {n for first, last in self.facts.undone for n in range(first, last + 1)}
        lines = chain.from_iterable(with_pauses(map(_lines, self._stretches())))
        return (line for line in lines if line.number not in undone)

    def _stretches(self) -> Iterator[str]:
        yield self.first_lines
        for after in range(EVENTS_AT_A_TIME, self.facts.version, EVENTS_AT_A_TIME):
            [(text,)] = prepared.rows(LATER_LINES, [self.facts.id, after, after + EVENTS_AT_A_TIME])
            give_back_the_connection()
            yield text


_facts = Decoder(MatchFacts).decode
_lines = Decoder(list[Line]).decode


def logged_matches(batches: Iterable[list[UUID]]) -> Iterator[LoggedMatch]:
    """In the order of their ids, with pauses for others."""
    return with_pauses(_read(batches))


def _read(batches: Iterable[list[UUID]]) -> Iterator[LoggedMatch]:
    for ids in batches:
        for start in range(0, len(ids), MATCHES_AT_A_TIME):
            asked = {"ids": ids[start : start + MATCHES_AT_A_TIME], "events": EVENTS_AT_A_TIME}
            rows = prepared.rows(MATCHES, asked)
            give_back_the_connection()
            yield from (LoggedMatch(_facts(facts), *rest) for facts, *rest in rows)
