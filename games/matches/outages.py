"""Time in which nobody could move costs nobody a turn or a seat.

That is time with no server or no database, with a database that takes no writes, or without a
match's dice key; and time that the system's clock has skipped.

On a full disk the pulse still beats, because its one row is rewritten where it lies. So whoever
is refused a write says so in that row, and the clocks wait until a trial write goes through.
"""

import logging
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from django.db import Error, connection, transaction
from django.db.models import F
from django.db.models.functions import Now
from django.utils import timezone

from games.matches.dice_keys import known_key_ids
from games.matches.store import notices
from games.models import Pulse
from players.core.db import prepared
from players.core.db.refused_writes import drop_a_read_only_connection

logger = logging.getLogger("trey")

#: A pulse this old may have stopped because not even its own row can be written.
STOPPED = timedelta(seconds=3)

# More than a page of the log, and then a megabyte elsewhere, so that a few free bytes are not
# taken for the end of the trouble. The log's foreign key would only be checked at a commit.
TRIAL_WRITES = (
    """
    INSERT INTO games_event (match_id, number, at, type, data)
    SELECT gen_random_uuid(), 1, now(), '', to_json(repeat(' ', 1500)) FROM generate_series(1, 10)
    """,
    "CREATE TABLE trey_trial_write AS SELECT repeat(' ', 1000) FROM generate_series(1, 1000)",
)

BEAT = timedelta(seconds=1)
#: No server has run the clocks for this long, so nobody can have been able to move.
OUTAGE = timedelta(seconds=3)
#: A dice key is gone for good once servers have run for this long and none of them has held it.
KEY_PATIENCE = timedelta(seconds=60)

A_FRESH_CLOCK = "%(now)s + (rules->>'move_seconds')::int * interval '1 second'"
# Whoever holds a skipped row is moving in it, which sets both columns afresh.
RESTART_CLOCKS = f"""
    UPDATE games_match m SET
        moved_at = least({{moved_at}}, %(now)s),
        deadline = CASE WHEN deadline IS NOT NULL THEN {A_FRESH_CLOCK} END
    WHERE id IN (
        SELECT id FROM games_match WHERE status IN ('waiting', 'playing') AND {{which}}
        FOR NO KEY UPDATE SKIP LOCKED
    )
    RETURNING id, CASE WHEN deadline IS NOT NULL THEN host_id || ARRAY(
        SELECT coalesce(p.host_id, p.id) FROM games_seat s JOIN players_player p ON p.id = player_id
        WHERE s.match_id = m.id
    ) END
"""
# `lost` is negative if the system's clock went back. Then only times that lie ahead are moved.
AFTER_AN_OUTAGE = RESTART_CLOCKS.format(
    which="true",
    moved_at="moved_at + CASE WHEN %(lost)s > interval '0' OR moved_at > %(now)s "
    "THEN %(lost)s ELSE interval '0' END",
)
WITH_KEYS_THAT_ARE_BACK = RESTART_CLOCKS.format(which="key_id = ANY(%(keys)s)", moved_at="%(now)s")
TOO_FAR_AHEAD = RESTART_CLOCKS.format(
    which=f"deadline > {A_FRESH_CLOCK} + %(margin)s", moved_at="moved_at"
)


def note_a_refused_write() -> None:
    """Call this outside the failed transaction. If even this write fails, the pulse stops too."""
    with suppress(Error):
        if Pulse.objects.filter(writes_refused=False).update(writes_refused=True):
            logger.error("The database takes no writes, so the clocks wait. Is its disk full?")
    drop_a_read_only_connection()


def try_a_write() -> None:
    """Write and roll back. Raises if the database refuses."""
    with transaction.atomic(), connection.cursor() as cursor:
        for statement in TRIAL_WRITES:
            cursor.execute(statement)
        transaction.set_rollback(True)


def moves_can_be_written() -> bool:
    """False if the database is away, read-only or refusing writes."""
    try:
        connection.ensure_connection()
        ((read_only, refused, pulse_at),) = prepared.rows(
            "SELECT current_setting('transaction_read_only')::bool, bool_or(writes_refused), "
            "max(at) FROM games_pulse",
            [],
        )
        if read_only:
            drop_a_read_only_connection()
        elif pulse_at and pulse_at < timezone.now() - STOPPED:
            Pulse.objects.update(at=F("at"))
    except Error:
        return False
    return not (read_only or refused)


def make_up_for_any_outage() -> None:
    """Record that the clocks are running. After a gap, first start every clock afresh.

    Raises for as long as the database takes no writes.
    """
    if _is_recorded_already():
        return
    with transaction.atomic():
        # Other servers wait here, so none of them sweeps before the time is given back.
        first = {"at": timezone.now(), "keys_held_at": _held_at(timezone.now())}
        pulse, _ = Pulse.objects.select_for_update().get_or_create(id=1, defaults=first)
        if pulse.writes_refused:
            try_a_write()
        now = timezone.now()
        if pulse.writes_refused or abs(now - pulse.at) > OUTAGE:
            _restart_clocks(AFTER_AN_OUTAGE, now, lost=now - pulse.at)
            # The server that has a key may be slower to start than this one.
            pulse.keys_held_at = dict.fromkeys(pulse.keys_held_at, now.timestamp())
        if back := set(known_key_ids()) - _held_since(pulse.keys_held_at, now - OUTAGE).keys():
            _restart_clocks(WITH_KEYS_THAT_ARE_BACK, now, keys=list(back))
        held = _held_since(pulse.keys_held_at, now - KEY_PATIENCE)
        now = timezone.now()
        held |= _held_at(now)
        Pulse.objects.update(at=now, database_at=Now(), keys_held_at=held, writes_refused=False)


def pull_back_distant_deadlines() -> None:
    """A sweep for deadlines that a move set while its server's clock was briefly ahead."""
    _restart_clocks(TOO_FAR_AHEAD, timezone.now(), margin=OUTAGE)


def _is_recorded_already() -> bool:
    now = timezone.now()
    recent = Pulse.objects.filter(at__gt=now - BEAT, writes_refused=False)
    # A pulse that lies ahead and still beats is from a server whose clock is ahead of ours.
    beating = recent.filter(database_at__range=(Now() - 2 * BEAT, Now()))
    pulse = (recent.filter(at__lte=now + OUTAGE) | beating).first()
    held = _held_since(pulse.keys_held_at, now - BEAT) if pulse else {}
    return all(key_id in held for key_id in known_key_ids())


def _held_at(moment: datetime) -> dict[str, float]:
    return dict.fromkeys(known_key_ids(), moment.timestamp())


def _held_since(keys_held_at: dict[str, float], moment: datetime) -> dict[str, float]:
    return {key_id: at for key_id, at in keys_held_at.items() if at > moment.timestamp()}


def _restart_clocks(statement: str, now: datetime, **params: object) -> None:
    matches = prepared.rows(statement, {"now": now, **params})
    if timed := {id: set(account_ids) for id, account_ids in matches if account_ids is not None}:
        logger.info("The clocks of %d matches start afresh.", len(timed))
        transaction.on_commit(partial(notices.send, timed))
