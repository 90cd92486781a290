"""Storing each review once: in the job process, or for whoever asks first."""

import logging
import threading
import time
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple
from uuid import UUID
from weakref import WeakValueDictionary

import msgspec
from django.db import DatabaseError

from games.jobs.queue import defer_once, job
from games.jobs.sweeps import is_the_databases_fault
from games.matches.event_log import every_step
from games.matches.snapshots import MatchRow, Snapshot, read_match
from games.matches.store.league_changes import IN_THE_FIGURES
from games.models import MatchReview
from games.rules.replay import standing_steps
from games.rules.threes.options import ThreesRules
from games.strategy.review_report import ReviewedSeat
from games.strategy.reviewer import review
from players.core.db import prepared
from players.core.db.retries import give_back_the_connection, with_backoff
from players.core.problems import Unavailable


class Computed(NamedTuple):
    match: MatchRow
    in_points: bool
    seats: list[ReviewedSeat]
    #: The API's JSON, compressed.
    document: bytes


def compute_review(snapshot: Snapshot) -> Computed:
    rules = snapshot.referee.rules
    assert isinstance(rules, ThreesRules)
    done = review(rules, standing_steps(every_step(snapshot)))
    document = zlib.compress(msgspec.json.encode(done))
    return Computed(snapshot.match, done.unit == "points", done.seats, document)


# New figures change a league's standings, so its lock comes first. It is held for this statement
# only: a process of low priority could keep a transaction, and so a match's last move, waiting.
# A match may have been reopened since its review was begun, and then that review is dropped.
SAVE = f"""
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
    ), noted AS (
        INSERT INTO games_leaguechange (league_id, type, at, match_id, touches_from)
        SELECT league_id, 'reviewed', now(), id, played_at
        FROM saved JOIN games_match m ON id = match_id WHERE {IN_THE_FIGURES}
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


AT_A_TIME = 25
#: A longer match gets a job of its own, so that it holds up no short one.
MOST_EVENTS_IN_A_SWEEP = 1000
#: Half a second's work. A request for a longer match's review waits for that job.
MOST_EVENTS_IN_A_REQUEST = 5000
WAIT_SECONDS = 25

# A claim lapses by itself, whether its process died or found the league locked. One that lies
# ahead was made before the clock went back.
CLAIM = """
    UPDATE games_matchreview SET claimed_at = now() WHERE match_id = ANY(ARRAY(
        SELECT match_id FROM games_matchreview
        WHERE due AND (claimed_at BETWEEN now() - interval '5 seconds' AND now()) IS NOT TRUE
        LIMIT %s FOR NO KEY UPDATE SKIP LOCKED
    ))
    RETURNING match_id
"""

logger = logging.getLogger("trey")
_in_hand: WeakValueDictionary[UUID, threading.Semaphore] = WeakValueDictionary()


def has_review(snapshot: Snapshot) -> bool:
    """Whether it is a match of Threes that was played, is over, and can be replayed."""
    played = snapshot.position is not None and snapshot.match.dice != "reported"
    over = snapshot.match.is_over and not snapshot.lacks_key
    return played and over and isinstance(snapshot.referee.rules, ThreesRules)


def review_json(snapshot: Snapshot, wait_seconds: float = WAIT_SECONDS) -> bytes:
    match = snapshot.match
    if match.version > MOST_EVENTS_IN_A_REQUEST:
        return zlib.decompress(_stored_by_a_job(match.id, wait_seconds))
    give_back_the_connection()
    # Everyone at the table asks at once.
    with _in_hand.setdefault(match.id, threading.Semaphore()):
        if not (document := _stored(match.id)):
            computed = compute_review(snapshot)
            document = computed.document
            # It stays due, and can be read all the same, if the database takes no writes.
            with suppress(DatabaseError):
                save_reviews(match.league_id, [computed])
    return zlib.decompress(document)


def store_due_reviews() -> bool:
    """A sweep. It says whether more may be due."""
    claimed = [match_id for (match_id,) in prepared.rows(CLAIM, [AT_A_TIME])]
    by_league: dict[int | None, list[Computed]] = defaultdict(list)
    for match_id in claimed:
        with _giving_up_if_damaged(match_id):
            snapshot = read_match(match_id)
            if not has_review(snapshot):
                _give_up(match_id)
            elif snapshot.match.version > MOST_EVENTS_IN_A_SWEEP:
                _hand_to_a_job(match_id)
            else:
                by_league[snapshot.match.league_id].append(compute_review(snapshot))
    for league_id, reviews in by_league.items():
        save_reviews(league_id, reviews)
    return len(claimed) == AT_A_TIME


@job("store_long_review", queue="long_reviews")
def store_long_review(match_id: str) -> None:
    with _giving_up_if_damaged(id := UUID(match_id)):
        if _stored(id):
            return
        computed = compute_review(read_match(id))
        for _ in with_backoff(since=time.monotonic()):
            if save_reviews(computed.match.league_id, [computed]):
                return


def _stored(match_id: UUID) -> bytes:
    """Empty if there is none yet."""
    documents = MatchReview.objects.filter(match=match_id).values_list("document", flat=True)
    return bytes(documents.first() or b"")


def _stored_by_a_job(match_id: UUID, wait_seconds: float) -> bytes:
    give_up_at = time.monotonic() + wait_seconds
    if not (document := _stored(match_id)):
        _hand_to_a_job(match_id)
    while not document:
        if time.monotonic() >= give_up_at:
            raise Unavailable("This long match is still being reviewed. Ask again in a moment.")
        give_back_the_connection()
        time.sleep(0.25)
        document = _stored(match_id)
    return document


def _hand_to_a_job(match_id: UUID) -> None:
    defer_once(store_long_review, f"review:{match_id}", match_id=str(match_id))


@contextmanager
def _giving_up_if_damaged(match_id: UUID) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if is_the_databases_fault(error):
            raise
        logger.exception("Match %s could not be reviewed.", match_id)
        _give_up(match_id)


def _give_up(match_id: UUID) -> None:
    MatchReview.objects.filter(match=match_id).update(due=False)
