"""Letting one worker at a time work out a table, while the others wait with no connection."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from uuid import uuid4

from django.db import DatabaseError, connection, transaction
from psycopg import errors

from players.core.db import prepared
from players.core.db.retries import give_back_the_connection
from players.core.problems import Unavailable

#: A worker that is killed holds up the others for this long.
LEASE_SECONDS = 4
LONGEST_WAIT = 30
FIRST_PAUSE, LONGEST_PAUSE = 0.02, 0.25
CANNOT_WRITE = (errors.ReadOnlySqlTransaction, errors.DiskFull, errors.InsufficientPrivilege)

#: One that ends too far ahead was taken before the clock was put back.
TAKE = f"""
    INSERT INTO games_standingslease AS held (league_id, work, holder, until)
    VALUES (%(league)s, %(work)s, %(holder)s, now() + interval '{LEASE_SECONDS} s')
    ON CONFLICT (league_id, work) DO UPDATE SET holder = excluded.holder, until = excluded.until
    WHERE held.holder = excluded.holder
        OR held.until NOT BETWEEN now() AND excluded.until + interval '{LEASE_SECONDS} s'
    RETURNING true
"""
GIVE_UP = """
    DELETE FROM games_standingslease
    WHERE league_id = %(league)s AND work = %(work)s AND holder = %(holder)s RETURNING true
"""


@contextmanager
def lease(league_id: int, work: str) -> Iterator[Callable[[], None]]:
    """Gives a function to call often during long work, which keeps the lease from running out.

    It only saves effort: two who do the same work at once are both right.
    """
    if connection.in_atomic_block:
        # Nobody could see this lease, and waiting for another's would hold a connection.
        yield lambda: None
        return
    mine = {"league": league_id, "work": work, "holder": uuid4()}
    _wait_for(mine)
    renewed_at = time.monotonic()

    def renew() -> None:
        nonlocal renewed_at
        if time.monotonic() > renewed_at + LEASE_SECONDS / 4:
            write_if_possible(TAKE, mine)
            give_back_the_connection()
            renewed_at = time.monotonic()

    try:
        yield renew
    finally:
        write_if_possible(GIVE_UP, mine)


def write_if_possible(sql: str, params: Mapping[str, Any]) -> list[Any] | None:
    """None if the database takes no writes, as on a full disk. Standings are still given then."""
    try:
        with transaction.atomic():
            return prepared.rows(sql, params)
    except DatabaseError as error:
        if isinstance(error.__cause__, CANNOT_WRITE):
            return None
        raise


def _wait_for(mine: Mapping[str, Any]) -> None:
    pause, give_up_at = FIRST_PAUSE, time.monotonic() + LONGEST_WAIT
    while write_if_possible(TAKE, mine) == []:
        if time.monotonic() > give_up_at:
            raise Unavailable("This league's figures are still being worked out. Ask again.")
        give_back_the_connection()
        time.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE)
