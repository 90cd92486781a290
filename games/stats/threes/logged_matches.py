"""Finished matches of Threes in flat memory, folded into rounds and turns with their reviews."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from functools import lru_cache
from itertools import chain
from typing import Literal, NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from msgspec import Struct, field
from msgspec.json import Decoder, decode

from games.matches.snapshots import read_match
from games.models import Match, MatchReview
from games.rules.formats import read_stored_rules
from games.rules.replay import Mismatch
from games.rules.seating import clockwise_from
from games.rules.threes.options import ThreesRules
from games.rules.value import Dice, Seats
from games.stats.batches import batched
from games.stats.reviews.accuracy import REVIEWED, Reviewed
from games.stats.reviews.storage import MOST_EVENTS_IN_A_REQUEST, has_review, review_json
from games.stats.totals import paper_totals
from players.core.db import prepared
from players.core.db.retries import give_back_the_connection
from players.core.pauses import with_pauses

MATCHES_AT_A_TIME, EVENTS_AT_A_TIME = 125, 1000

#: A `Stretch` of the log of the match `m`. Columns cost PostgreSQL less than lines do.
STRETCH = """
    SELECT concat(
        '[', to_json(array_agg(number)), ',["', string_agg(type, '","'), '"],[',
        string_agg(data::text, ','), ']]'
    ) FROM (
        SELECT * FROM games_event
        WHERE match_id = m.id AND number > %(after)s AND number <= %(up_to)s
            AND type <> CASE WHEN %(keeps)s THEN 'rolled' ELSE 'kept' END
        ORDER BY number
    ) line
"""
LATER_STRETCH = f"SELECT ({STRETCH}) FROM (SELECT %(id)s::uuid) m (id)"
#: OFFSET 0 keeps the planner on the indexes, however many other matches are stored.
MATCHES = f"""
    SELECT to_json(facts)::text, ({STRETCH}),
        CASE WHEN m.dice <> 'reported' THEN m.rules::text END,
        (SELECT document FROM games_matchreview WHERE match_id = m.id AND %(keeps)s)
    FROM unnest(%(ids)b::uuid[]) WITH ORDINALITY wanted (id, n),
    LATERAL (SELECT * FROM games_match WHERE id = wanted.id OFFSET 0) m,
    LATERAL (
        SELECT m.id, m.played_at, m.created_at, m.league_id, m.tournament_id, m.dice, m.version,
            m.format, (SELECT slug FROM games_variant WHERE id = m.variant_id) AS variant,
            seats.*,
            ARRAY(
                SELECT json_build_array(data->'first', data->'last') FROM games_event
                WHERE m.dice = 'real' AND match_id = m.id AND type = 'undone'
            ) AS undone
        FROM (
            SELECT array_agg(player_id) AS players, array_agg(place) AS places, array_agg((
                SELECT review FROM (
                    SELECT {REVIEWED} FROM games_seatreview
                    WHERE seat_id = seat.id AND m.dice <> 'reported' AND NOT %(keeps)s
                ) review
            )) AS reviews
            FROM (SELECT * FROM games_seat WHERE match_id = m.id ORDER BY number) seat
        ) seats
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


#: An event's number, type and fields.
Line = tuple[int, str, Fields]
Stretch = tuple[list[int], list[str], list[Fields]]


class MatchFacts(Struct, frozen=True):
    id: UUID
    played_at: datetime
    created_at: datetime
    league_id: int | None
    tournament_id: UUID | None
    dice: str
    version: int
    format: int
    variant: str
    #: These three are by seat.
    players: list[UUID]
    places: list[int]
    reviews: list[Reviewed | None]
    #: The first and last event of each move that was taken back.
    undone: list[tuple[int, int]]


class LoggedMatch(NamedTuple):
    with_keeps: bool
    facts: MatchFacts
    #: All of nearly every log.
    first_stretch: str
    #: Not for a result from paper.
    stored_rules: str
    #: Compressed, if it is stored yet.
    review: bytes | None

    @property
    def rules(self) -> ThreesRules:
        return _rules(self.facts.format, self.stored_rules)

    def lines(self) -> Iterable[Line]:
        """Those that were not taken back."""
        lines = _lines(self.first_stretch)
        if self.facts.version > EVENTS_AT_A_TIME:
            lines = chain(lines, chain.from_iterable(with_pauses(self._later_stretches())))
        undone = {n for first, last in self.facts.undone for n in range(first, last + 1)}
        return (line for line in lines if line[0] not in undone) if undone else lines

    def paper_totals(self) -> Iterator[tuple[int, int, int]]:
        for _, kind, fields in self.lines():
            if kind == "reported":
                yield from paper_totals(fields.totals, fields.turns)

    def _later_stretches(self) -> Iterator[Iterable[Line]]:
        for after in range(EVENTS_AT_A_TIME, self.facts.version, EVENTS_AT_A_TIME):
            asked = {"id": self.facts.id, **_stretch_after(after, self.with_keeps)}
            [(text,)] = prepared.rows(LATER_STRETCH, asked)
            give_back_the_connection()
            yield _lines(text)


_facts, _stretch = Decoder(MatchFacts).decode, Decoder(Stretch).decode


def _lines(stretch: str) -> Iterable[Line]:
    return zip(*_stretch(stretch), strict=True)


def _stretch_after(number: int, with_keeps: bool) -> dict[str, int]:
    return {"after": number, "up_to": number + EVENTS_AT_A_TIME, "keeps": with_keeps}


@lru_cache(maxsize=256)
def _rules(format: int, stored: str) -> ThreesRules:
    return ThreesRules(**read_stored_rules(format, "threes", decode(stored)))


def logged_matches(batches: Iterable[list[UUID]], *, with_keeps: bool) -> Iterator[LoggedMatch]:
    """In the order of their ids, with pauses.

    Each throw is two events, its roll and its keep, and only one of them is read. With keeps comes
    the whole review, which says what each cost. With rolls come only the seats' `reviews`.
    """

    def read(ids: list[UUID]) -> list[LoggedMatch]:
        rows = prepared.rows(MATCHES, {"ids": ids, **_stretch_after(0, with_keeps)})
        give_back_the_connection()
        return [LoggedMatch(with_keeps, _facts(facts), *rest) for facts, *rest in rows]

    ids = batched(chain.from_iterable(batches), MATCHES_AT_A_TIME)
    return with_pauses(chain.from_iterable(map(read, ids)))


class StepFigures(Struct, gc=False):
    type: Literal["throw", "keep", "interruption"]
    event: int
    luck: float = 0
    cost: float = 0


class RoundSteps(Struct, gc=False):
    steps: list[StepFigures]


class ReviewSteps(Struct):
    """The parts of a `Review` that turns show."""

    rounds: list[RoundSteps]


def reviewed_steps(match: LoggedMatch) -> dict[int, StepFigures] | None:
    """By each keep's event, its cost and the luck of its throw.

    A review that is not stored yet is made here, unless its match is very long.
    """
    facts, document = match.facts, match.review and zlib.decompress(match.review)
    if not document and facts.version <= MOST_EVENTS_IN_A_REQUEST:
        document = review_now(facts.id)
    if not document:
        return None
    keeps, luck = {}, 0.0
    for each in decode(document, type=ReviewSteps).rounds:
        for step in each.steps:
            if step.type == "throw":
                luck = step.luck
            else:
                step.luck, keeps[step.event] = luck, step
    return keeps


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
    #: By seat, before it. A match's first round has none.
    scores: tuple[int, ...]
    #: Those who were in when it began, the opener first.
    order: Seats = ()
    turns: list[PlayedTurn] = field(default_factory=list)
    #: Their rolls, or their keeps. Those of a turn that was cut short are here too.
    throws: list[Fields] = field(default_factory=list)
    roll_offs: list[Seats] = field(default_factory=list)
    winners: Seats = ()
    losers: Seats = ()
    had_a_leaver: bool = False


def played_rounds(match: LoggedMatch, steps: Mapping[int, StepFigures]) -> Iterator[PlayedRound]:
    """A turn's luck and cost come from the `steps` of its review."""
    seats_in = set(range(len(match.facts.players)))
    playing: PlayedRound | None = None
    turn: PlayedTurn | None = None
    position, scores = 0, tuple[int, ...]()
    for number, kind, fields in match.lines():
        if kind == "round_started":
            if playing:
                yield playing
            playing, turn, position = PlayedRound(fields.round, scores), None, 0
        elif playing is None:
            continue
        elif kind in ("rolled", "kept"):
            if turn is None or turn.seat != fields.seat:
                turn = PlayedTurn(fields.seat, len(playing.roll_offs), position)
                playing.order = playing.order or clockwise_from(turn.seat, tuple(sorted(seats_in)))
            playing.throws.append(fields)
            turn.rolls += 1
            turn.kept += fields.faces
            if step := steps.get(number):
                turn.luck += step.luck
                turn.cost += step.cost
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
            playing.winners, playing.losers, scores = fields.winners, fields.losers, fields.scores
            seats_in -= {seat for seat in fields.losers if not scores[seat]}
    if playing:
        yield playing
