"""The two statements of a move: one read, and one write that is guarded by the version.

The write is a single statement, so it is atomic with no transaction round it. It leaves out, and
waits for nobody, a match that has moved on or is locked. Each statement takes a JSON list, so that
moves which arrive together can share it.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any
from uuid import UUID

import msgspec
from django.conf import settings

from games.matches.change import Change
from games.matches.snapshots import COLUMNS, NO_SUCH_MATCH, Snapshot, read_match, snapshot_from
from games.matches.store.notices import announce
from games.rules.events import Idled, Rolled, RoundEnded, RoundStarted, Undone
from players.core.api.answers import Answer
from players.core.caller import Caller
from players.core.db import prepared
from players.core.db.batches import Batched
from players.core.problems import NotFound
from players.idempotency import Attempt
from players.tokens import WHOSE_TOKEN, digest_of

#: The accounts whose webhooks hear of the match `m`. `_audience_of` says the same in Python.
AUDIENCE = """
    SELECT m.host_id UNION
    SELECT coalesce(p.host_id, p.id) FROM games_seat s JOIN players_player p ON p.id = s.player_id
    WHERE s.match_id = m.id AND s.status <> 'invited'
"""


Row = tuple[Any, ...]
Fields = dict[str, Any]

MATCH_AND_ANSWER = f"""
    SELECT {COLUMNS}, a.fingerprint, a.status, a.body, a.etag, a.location
    FROM games_match m
    LEFT JOIN players_storedanswer a ON a.player_id = {{player}} AND a.key = {{key}}
    WHERE m.id = {{match}}
"""
READ = MATCH_AND_ANSWER.format(player="%s", key="%s", match="%s")
# The token is read with the match, so a revoked one stops at once and costs no statement.
# OFFSET 0 keeps the planner on the indexes.
READ_WITH_TOKENS = f"""
    SELECT caller.*, found.*
    FROM ROWS FROM (json_to_recordset(%s::json) AS (digest text, match uuid, key text))
        WITH ORDINALITY asked
    LEFT JOIN LATERAL ({WHOSE_TOKEN % "decode(asked.digest, 'base64')"} OFFSET 0) caller (account)
        ON true
    LEFT JOIN LATERAL (
        {MATCH_AND_ANSWER.format(player="caller.account", key="asked.key", match="asked.match")}
        OFFSET 0
    ) found ON true
    ORDER BY asked.ordinality
"""

MOVE_THE_MATCHES = """
    held AS MATERIALIZED (
        SELECT c.* FROM json_to_recordset(%s::json) AS c (
            n int, id uuid, old_version int, version int, position jsonb, at timestamptz,
            deadline timestamptz, keeps_deadline bool, secret text, status text,
            started_at timestamptz, finished_at timestamptz, played_at timestamptz, ranked bool,
            unranked_reason text, events json, rolls json, rounds json, seats json,
            undo_points json, answer json, audience json
        ), LATERAL (
            SELECT FROM games_match WHERE id = c.id AND version = c.old_version
            FOR NO KEY UPDATE SKIP LOCKED
        ) free
    ), moved AS (
        UPDATE games_match m SET
            version = c.version, position = c.position, moved_at = c.at, {columns}
            deadline = CASE WHEN c.keeps_deadline THEN m.deadline ELSE c.deadline END
        FROM held c WHERE m.id = c.id AND m.id = ANY(ARRAY(SELECT id FROM held))
        RETURNING c.*
    )
"""
#: The columns that stay as they are from a match's start to its end.
MILESTONES = ("status", "started_at", "finished_at", "played_at", "ranked", "unranked_reason")

# A statement has only the columns and parts that its moves need: each costs time to set up.
MORE_COLUMNS = {
    "status": "".join(f"{name} = c.{name}, " for name in MILESTONES),
    "secret": """
        secret = decode(c.secret, 'base64'), sealed_secret = NULL, key_id = '', commitment = '',
    """,
}
PARTS = {
    "events": """
        INSERT INTO games_event (match_id, number, at, type, data)
        SELECT id, number, at, type, data
        FROM moved, json_to_recordset(events) AS (number int, type text, data json)
    """,
    "rolls": """
        INSERT INTO games_roll (match_id, number, round, seat, dice)
        SELECT id, number, round, seat, dice
        FROM moved, json_to_recordset(rolls) AS (number int, round int, seat int, dice int2[])
    """,
    "rounds": """
        INSERT INTO games_round (match_id, number, first_event, last_event, outcome)
        SELECT id, number, first_event, last_event, outcome FROM moved,
            json_to_recordset(rounds) AS (number int, first_event int, last_event int, outcome json)
        ON CONFLICT (match_id, number)
        DO UPDATE SET last_event = excluded.last_event, outcome = excluded.outcome
    """,
    "seats": """
        UPDATE games_seat SET status = new.status, place = new.place,
            player_id = CASE WHEN new.status <> 'open' THEN player_id END,
            membership_id = CASE WHEN new.status <> 'open' THEN membership_id END
        FROM json_to_recordset((SELECT seats FROM moved))
            AS new (number int, status text, place int)
        WHERE match_id = (SELECT id FROM moved) AND games_seat.number = new.number
    """,
    "undo_points": """
        INSERT INTO games_undopoint (match_id, first, last, seat, position)
        SELECT id, first, last, seat, point.position FROM moved,
            json_to_recordset(undo_points) AS point (first int, last int, seat int, position json)
    """,
    # Like every part, it does not see the rows that the others add.
    "no_earlier_undo": "DELETE FROM games_undopoint WHERE match_id = (SELECT id FROM moved)",
    "answer": """
        INSERT INTO players_storedanswer
            (player_id, key, fingerprint, status, body, etag, location, created_at)
        SELECT player, key, decode(fingerprint, 'base64'), 200, decode(body, 'base64'), etag, '', at
        FROM moved, json_to_recordset(answer)
            AS (player uuid, key text, fingerprint text, body text, etag text)
    """,
    # A cursor that lags behind the version is what makes a delivery due, so no other move needs it.
    "audience": """
        INSERT INTO games_webhookcursor (webhook_id, match_id, sent_to, until)
        SELECT w.id, moved.id, old_version, CASE WHEN NOT stays THEN version END
        FROM moved, json_to_recordset(audience) AS (account uuid, stays bool), games_webhook w
        WHERE w.player_id = account AND w.off_reason = '' AND 'match.moved' = ANY(w.types)
        ON CONFLICT (webhook_id, match_id) DO UPDATE SET until = excluded.until
    """,
}
#: A change with one of these has a statement to itself, since it might have to wait for a row.
ALONE = frozenset({"status", "seats", "audience"})
OPTIONAL = frozenset(MORE_COLUMNS | PARTS)


def read(match_id: UUID, attempt: Attempt | None) -> Snapshot | Answer:
    """The match; or, if this attempt has succeeded before, the answer that it got."""
    if attempt is None:
        return read_match(match_id)
    found = prepared.rows(READ, [attempt.player_id, attempt.key, match_id])
    return found_in(found[0] if found else (None,), attempt)


def read_with_token(token: str, match_id: UUID, key: str | None) -> tuple[Caller, Row] | None:
    """Whose token it is, if anyone's, and a row for `found_in`."""
    row = _read_together({"digest": digest_of(token), "match": match_id, "key": key})
    return (Caller(*row[:4]), row[5:]) if row[0] else None


def found_in(row: Row, attempt: Attempt | None) -> Snapshot | Answer:
    if row[0] is None:
        raise NotFound(NO_SUCH_MATCH)
    if attempt and (fingerprint := row[5]):
        return attempt.repeat(fingerprint, Answer(*row[6:]))
    return snapshot_from(row)


def write(change: Change, answered: tuple[Attempt, Answer] | None = None) -> bool:
    """Whether the change was written. If it was not, nothing was."""
    fields = fields_of(change, answered)
    written = _write_together(fields) if ALONE.isdisjoint(fields) else _write_all([fields])[0]
    if written:
        match, seats = change.after.match, (*change.before.seats, *change.after.seats)
        announce(match.id, [match.host_id, *(seat.account_id for seat in seats)])
    return written


def fields_of(change: Change, answered: tuple[Attempt, Answer] | None = None) -> Fields:
    before, after = change.before.match, change.after.match
    fields: Fields = {part: rows for part, rows in _rows_of(change).items() if rows}
    fields |= {
        "id": after.id,
        "old_version": before.version,
        "version": after.version,
        "position": change.after.position,
        "deadline": after.deadline,
        # The clocks may have given it a fresh one since the read, with no new version.
        "keeps_deadline": after.deadline == before.deadline,
        "at": change.at,
    }
    if not before.status == after.status == "playing":
        fields |= {name: getattr(after, name) for name in MILESTONES}
    if after.is_over and after.dice == "real":
        fields["no_earlier_undo"] = True
    # Even if it was read in clear: `trey reseal` may have sealed it since.
    if after.is_over and (secret := change.after.referee.secret):
        fields["secret"] = secret
    if "status" in fields or "seats" in fields or any(e.type == "arrived" for e in change.events):
        fields |= _audience_field(change)
    if answered:
        attempt, answer = answered
        key = {"player": attempt.player_id, "key": attempt.key, "fingerprint": attempt.fingerprint}
        fields["answer"] = [{**key, "body": answer.body, "etag": answer.etag}]
    return fields


def _rows_of(change: Change) -> dict[str, list[dict[str, Any]]]:
    before = change.before
    round = before.position.state.round if before.position else 0
    events, rolls = [], []
    rounds: dict[int, dict[str, Any]] = {}
    for number, event in enumerate(change.events, before.match.version + 1):
        data = event.as_logged()
        events.append({"number": number, "type": event.type, "data": data})
        if isinstance(event, Rolled):
            rolls.append(
                {"number": event.roll, "round": round, "seat": event.seat, "dice": event.dice}
            )
        elif isinstance(event, RoundStarted):
            round = event.round
            rounds[round] = {"number": round, "first_event": number}
        elif isinstance(event, RoundEnded):
            # A round that began in an earlier move has its row, which keeps its first_event.
            row = rounds.setdefault(round, {"number": round, "first_event": 0})
            row |= {"last_event": number, "outcome": data}
    seats = [
        {"number": seat.number, "status": seat.status, "place": seat.place}
        for was, seat in zip(before.seats, change.after.seats, strict=True)
        if seat != was
    ]
    return {
        "events": events,
        "rolls": rolls,
        "rounds": list(rounds.values()),
        "seats": seats,
        "undo_points": _undo_points(change) if before.match.dice == "real" else [],
    }


def _undo_points(change: Change) -> list[dict[str, Any]]:
    events, position = change.events, change.before.position
    if change.after.position is None or isinstance(events[0], Undone):
        return []
    first, last = change.before.match.version + 1, change.after.match.version
    points = []
    if isinstance(events[0], Idled):
        # A replay takes it for a step of its own, before the leave that it causes.
        points.append({"first": first, "last": first})
        events, first = events[1:], first + 1
    if position and (seat := events[0].mover()) is not None:
        return [*points, {"first": first, "last": last, "seat": seat, "position": position}]
    return [*points, {"first": first, "last": last}]


def _audience_of(snapshot: Snapshot) -> set[UUID]:
    """The host, and accounts with a seat or a guest. Not the invited: anyone can be invited."""
    seated = (seat.account_id for seat in snapshot.seats if seat.status != "invited")
    return {each for each in (snapshot.match.host_id, *seated) if each}


def _audience_field(change: Change) -> dict[str, Any]:
    """The accounts whose webhooks hear of this change, and whether each hears of later ones."""
    if settings.WEBHOOKS == "off":
        return {}
    after = _audience_of(change.after)
    staying = () if change.after.match.is_over else after
    accounts = _audience_of(change.before) | after
    return {"audience": [{"account": each, "stays": each in staying} for each in accounts]}


@cache
def statement(needed: frozenset[str]) -> str:
    columns = "".join(sql for name, sql in MORE_COLUMNS.items() if name in needed)
    parts = (f"write_{name} AS ({sql})" for name, sql in PARTS.items() if name in needed)
    steps = ", ".join([MOVE_THE_MATCHES.format(columns=columns), *parts])
    return " ".join(f"WITH {steps} SELECT n FROM moved".split())


def _read_all(asked: Sequence[Fields]) -> list[Row]:
    return prepared.rows(READ_WITH_TOKENS, [_json(asked)])


def _write_all(changes: Sequence[Fields]) -> list[bool]:
    """Of several changes to one match, only the first is tried."""
    firsts = {fields["id"]: {**fields, "n": n} for n, fields in reversed([*enumerate(changes)])}
    needed = OPTIONAL.intersection(set().union(*changes))
    written = {n for (n,) in prepared.rows(statement(needed), [_json([*firsts.values()])])}
    return [n in written for n in range(len(changes))]


def _json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


# Moves that are read together are also ready to be written together.
_read_together = Batched(_read_all, gather_seconds=0.002)
_write_together = Batched(_write_all)
