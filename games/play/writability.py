"""Whether moves can be written.

On a full disk the pulse still beats, because its one row is rewritten where it lies. So whoever
is refused a write says so in that row, and the clocks wait until a trial write goes through.
"""

import logging
from contextlib import suppress
from datetime import timedelta

from django.db import Error, connection, transaction
from django.db.models import F
from django.utils import timezone

from games.models import Pulse
from players.core.db import prepared
from players.core.db.refused_writes import drop_a_read_only_connection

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

logger = logging.getLogger("trey")


def note_a_refused_write() -> None:
    """Call it outside the transaction that failed. If this fails too, so does the pulse."""
    with suppress(Error):
        if Pulse.objects.filter(writes_refused=False).update(writes_refused=True):
            logger.error("The database takes no writes, so the clocks wait. Is its disk full?")
    drop_a_read_only_connection()


def try_a_write() -> None:
    """It raises if the database refuses, and leaves nothing behind."""
    with transaction.atomic(), connection.cursor() as cursor:
        for statement in TRIAL_WRITES:
            cursor.execute(statement)
        transaction.set_rollback(True)


def moves_can_be_written() -> bool:
    """False too if the database is away."""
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
