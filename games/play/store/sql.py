"""The two statements of a move: one read, and one write that is guarded by the version.

The write is a single statement, so it is atomic with no transaction round it. It does nothing,
and waits for nobody, if the match has moved on or is locked.
"""

from functools import cache
from typing import Any
from uuid import UUID

import msgspec

from games.play.change import Change
from games.play.store.notices import announce
from games.play.store.rows import rows_of
from games.snapshots.reading import COLUMNS, NO_SUCH_MATCH, read_match, snapshot_from
from games.snapshots.snapshot import Snapshot
from players.core.api.answers import Answer
from players.core.db import prepared
from players.core.problems import NotFound
from players.idempotency import Attempt
from players.tokens import WHOSE_TOKEN, Caller, digest_of

Row = tuple[Any, ...]

STORED_ANSWER = "a.fingerprint, a.status, a.body, a.etag, a.location"
READ = f"""
    SELECT {COLUMNS}, {STORED_ANSWER}
    FROM games_match m LEFT JOIN players_storedanswer a ON a.player_id = %s AND a.key = %s
    WHERE m.id = %s
"""
#: The token is read with the match, so a revoked one stops at once and costs no statement.
READ_WITH_TOKEN = f"""
    SELECT caller.*, found.* FROM ({WHOSE_TOKEN}) caller (player_id) LEFT JOIN LATERAL (
        SELECT {COLUMNS} {{answer}} WHERE m.id = %s
    ) found ON true
"""
WITHOUT_A_KEY = READ_WITH_TOKEN.format(answer="FROM games_match m")
WITH_A_KEY = READ_WITH_TOKEN.format(
    answer=f""", {STORED_ANSWER} FROM games_match m
        LEFT JOIN players_storedanswer a ON a.player_id = caller.player_id AND a.key = %s"""
)

MOVE_THE_MATCH = """
    moved AS (
        UPDATE games_match SET
            version = %(version)s, position = %(position)s::jsonb,
            moved_at = %(at)s, {milestones} {revealed}
            deadline = CASE WHEN %(keeps_deadline)s THEN deadline ELSE %(deadline)s END
        WHERE id = (
            SELECT id FROM games_match WHERE id = %(id)s AND version = %(old_version)s
            FOR NO KEY UPDATE SKIP LOCKED
        )
        RETURNING id
    )
"""
#: The columns that stay as they are from a match's start to its end.
MILESTONES = ("status", "started_at", "finished_at", "played_at", "ranked", "unranked_reason")
REVEALED = "secret = %(secret)s, sealed_secret = NULL, key_id = '', commitment = '',"

# A statement has only the parts that its move needs, because each costs time to set up.
PARTS = {
    "events": """
        INSERT INTO games_event (match_id, number, at, type, data)
        SELECT id, number, %(at)s, type, data
        FROM moved, json_to_recordset(%(events)s::json) AS (number int, type text, data json)
    """,
    "rolls": """
        INSERT INTO games_roll (match_id, number, round, seat, dice)
        SELECT id, number, round, seat, dice FROM moved,
            json_to_recordset(%(rolls)s::json) AS (number int, round int, seat int, dice int2[])
    """,
    "rounds": """
        INSERT INTO games_round (match_id, number, first_event, last_event, outcome)
        SELECT id, number, first_event, last_event, outcome FROM moved,
            json_to_recordset(%(rounds)s::json)
                AS (number int, first_event int, last_event int, outcome json)
        ON CONFLICT (match_id, number)
        DO UPDATE SET last_event = excluded.last_event, outcome = excluded.outcome
    """,
    "seats": """
        UPDATE games_seat SET status = new.status, place = new.place,
            player_id = CASE WHEN new.status <> 'open' THEN player_id END,
            membership_id = CASE WHEN new.status <> 'open' THEN membership_id END
        FROM json_to_recordset(%(seats)s::json) AS new (number int, status text, place int)
        WHERE match_id = (SELECT id FROM moved) AND games_seat.number = new.number
    """,
    "undo_points": """
        INSERT INTO games_undopoint (match_id, first, last, seat, position)
        SELECT id, first, last, seat, position FROM moved,
            json_to_recordset(%(undo_points)s::json)
                AS (first int, last int, seat int, position json)
    """,
    # Like every part, it does not see the rows that the others add.
    "no_earlier_undo": "DELETE FROM games_undopoint WHERE match_id = (SELECT id FROM moved)",
    "answer": """
        INSERT INTO players_storedanswer
            (player_id, key, fingerprint, status, body, etag, location, created_at)
        SELECT %(player)s, %(key)s, %(fingerprint)s, 200, %(body)s, %(etag)s, '', %(at)s FROM moved
    """,
}


def read(match_id: UUID, attempt: Attempt | None) -> Snapshot | Answer:
    """The match; or, if this attempt has succeeded before, the answer that it got."""
    if attempt is None:
        return read_match(match_id)
    found = prepared.rows(READ, [attempt.player_id, attempt.key, match_id])
    return found_in(found[0] if found else (None,), attempt)


def read_with_token(token: str, match_id: UUID, key: str | None) -> tuple[Caller, Row] | None:
    """Whose token it is, if anyone's, and a row for `found_in`."""
    if key is None:
        found = prepared.rows(WITHOUT_A_KEY, [digest_of(token), match_id])
    else:
        found = prepared.rows(WITH_A_KEY, [digest_of(token), key, match_id])
    return (Caller(*found[0][:3]), found[0][3:]) if found else None


def found_in(row: Row, attempt: Attempt | None) -> Snapshot | Answer:
    if row[0] is None:
        raise NotFound(NO_SUCH_MATCH)
    if attempt and (fingerprint := row[5]):
        return attempt.repeat(fingerprint, Answer(*row[6:]))
    return snapshot_from(row)


def write(change: Change, answered: tuple[Attempt, Answer] | None = None) -> bool:
    """Whether the change was written. If it was not, nothing was."""
    before, after = change.before.match, change.after.match
    params: dict[str, Any] = {part: _json(rows) for part, rows in rows_of(change).items() if rows}
    parts = tuple(params)
    params |= {
        "id": after.id,
        "old_version": before.version,
        "version": after.version,
        "position": change.after.position and _json(change.after.position),
        "deadline": after.deadline,
        # The clocks may have given it a fresh one since the read, with no new version.
        "keeps_deadline": after.deadline == before.deadline,
        "at": change.at,
    }
    if milestone := not before.status == after.status == "playing":
        params |= {name: getattr(after, name) for name in MILESTONES}
    if after.is_over and after.dice == "real":
        parts += ("no_earlier_undo",)
    # Whatever the read found: `trey reseal` may have sealed it since.
    if reveals := after.is_over and change.after.referee.secret is not None:
        params["secret"] = change.after.referee.secret
    if answered:
        attempt, answer = answered
        parts += ("answer",)
        params |= {"player": attempt.player_id, "key": attempt.key, "body": answer.body}
        params |= {"fingerprint": attempt.fingerprint, "etag": answer.etag}
    if written := bool(prepared.rows(statement(parts, milestone, reveals), params)):
        seats = (*change.before.seats, *change.after.seats)
        announce(after.id, [after.host_id, *(seat.account_id for seat in seats)])
    return written


@cache
def statement(parts: tuple[str, ...], milestone: bool, reveals: bool = False) -> str:
    milestones = "".join(f"{name} = %({name})s, " for name in MILESTONES if milestone)
    moved = MOVE_THE_MATCH.format(milestones=milestones, revealed=REVEALED if reveals else "")
    steps = ", ".join([moved, *(f"write_{part} AS ({PARTS[part]})" for part in parts)])
    return " ".join(f"WITH {steps} SELECT 1 FROM moved".split())


def _json(value: Any) -> str:
    return msgspec.json.encode(value).decode()
