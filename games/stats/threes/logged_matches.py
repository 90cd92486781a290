"""Finished matches of Threes in flat memory, folded into rounds and turns with their reviews."""

import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from msgspec import Struct, field
from msgspec.json import Decoder

from games.matches.snapshots import read_match
from games.models import Match, MatchReview
from games.rules.formats import read_stored_rules
from games.rules.replay import Mismatch
from games.rules.seating import clockwise_from
from games.rules.threes.options import ThreesRules
from games.rules.value import Dice, Seats
from games.stats.reviews.storage import MOST_EVENTS_IN_A_REQUEST, has_review, review_json
from games.stats.totals import paper_totals
from games.strategy.review_report import ReviewedSeat
from players.core.db import prepared
from players.core.db.retries import give_back_the_connection
from players.core.pauses import with_pauses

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
    totals: tuple[int | None, ...] = ()
    turns: tuple[int, ...] = ()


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

    def paper_totals(self) -> Iterator[tuple[int, int, int]]:
        if self.facts.dice == Match.Dice.REPORTED:
            for line in self.lines():
                yield from paper_totals(line.fields.totals, line.fields.turns)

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


class StepFigures(Struct, gc=False):
    event: int
    luck: float = 0
    cost: float = 0


class RoundFigures(Struct, gc=False):
    round: int
    outlook: tuple[float, ...]
    steps: list[StepFigures]


class ReviewFigures(Struct):
    """The parts of a `Review` that are added up."""

    unit: str
    seats: list[ReviewedSeat]
    rounds: list[RoundFigures]


_figures = Decoder(ReviewFigures).decode


def stored_figures(match: LoggedMatch) -> ReviewFigures | None:
    return _figures(zlib.decompress(match.review)) if match.review else None


def figures_of(match: LoggedMatch) -> ReviewFigures | None:
    """A review that the job process has not reached is made here, unless its match is very long."""
    facts = match.facts
    if match.review or facts.dice == Match.Dice.REPORTED:
        return stored_figures(match)
    document = review_now(facts.id) if facts.version <= MOST_EVENTS_IN_A_REQUEST else None
    return _figures(document) if document else None


def awaiting_review(matches: QuerySet[Match]) -> list[UUID]:
    """Those that are short enough to be reviewed while somebody waits."""
    short = matches.filter(version__lte=MOST_EVENTS_IN_A_REQUEST)
    due = MatchReview.objects.filter(due=True, match__in=short)
    return list(due.values_list("match", flat=True))


def review_now(match_id: UUID) -> bytes | None:
    """It is stored too. None if the match cannot be replayed, which the job process reports."""
    snapshot = read_match(match_id)
    try:
        return review_json(snapshot) if has_review(snapshot) else None
    except Mismatch:
        return None


class PlayedTurn(Struct, gc=False):
    seat: int
    #: 0 in the round proper.
    roll_off: int
    #: How many turns of its round, or of its roll-off, were completed before it.
    position: int
    rolls: int = 0
    kept: Dice = ()
    total: int = 0
    moon: bool = False
    luck: float = 0
    cost: float = 0


class PlayedRound(Struct, gc=False):
    """An opening is round 0, and has throws but no turns."""

    number: int
    #: Those who were in when it began, the opener first.
    order: Seats = ()
    turns: list[PlayedTurn] = field(default_factory=list)
    #: Each with its seat. Those of a turn that was cut short are here too.
    throws: list[tuple[int, Dice]] = field(default_factory=list)
    roll_offs: list[Seats] = field(default_factory=list)
    winners: Seats = ()
    losers: Seats = ()
    had_a_leaver: bool = False


def played_rounds(match: LoggedMatch, review: ReviewFigures | None) -> Iterator[PlayedRound]:
    """Without a review, no turn has any luck or cost."""
    steps = {step.event: step for each in review.rounds for step in each.steps} if review else {}
    seats_in = set(range(len(match.facts.seats)))
    playing: PlayedRound | None = None
    turn: PlayedTurn | None = None
    position = 0
    for line in match.lines():
        kind, fields = line.type, line.fields
        if kind == "round_started":
            if playing:
                yield playing
            playing, turn, position = PlayedRound(fields.round), None, 0
        elif playing is None:
            continue
        elif kind == "rolled":
            playing.order = playing.order or clockwise_from(fields.seat, tuple(sorted(seats_in)))
            playing.throws.append((fields.seat, fields.dice))
            if turn is None or turn.seat != fields.seat:
                turn = PlayedTurn(fields.seat, len(playing.roll_offs), position)
            turn.rolls += 1
            turn.luck += steps[line.number].luck if line.number in steps else 0
        elif kind == "kept" and turn:
            turn.kept += fields.faces
            turn.cost += steps[line.number].cost if line.number in steps else 0
        elif kind == "turn_ended" and turn:
            turn.total, turn.moon = fields.total, fields.moon
            playing.turns.append(turn)
            turn, position = None, position + 1
        elif kind == "roll_off":
            playing.roll_offs.append(fields.seats)
            turn, position = None, 0
        elif kind == "left":
            seats_in.discard(fields.seat)
            playing.had_a_leaver = True
        elif kind == "round_ended":
            playing.winners, playing.losers = fields.winners, fields.losers
            seats_in -= {seat for seat in fields.losers if not fields.scores[seat]}
    if playing:
        yield playing
