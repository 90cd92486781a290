"""Retrying with back-off while something is locked, and holding no connection meanwhile."""

import random
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from django.db import connection

from players.core.problems import Busy

T = TypeVar("T")

RETRY_SECONDS = 3
FIRST_PAUSE = 0.004
LONGEST_PAUSE = 0.5


def with_backoff(since: float) -> Iterator[None]:
    """Yields once for each try, with longer and longer pauses, for `RETRY_SECONDS` in all."""
    pause = FIRST_PAUSE
    yield
    while time.monotonic() < since + RETRY_SECONDS:
        give_back_the_connection()
        time.sleep(random.uniform(pause / 2, pause))
        pause = min(2 * pause, LONGEST_PAUSE)
        yield


def retried(transaction: Callable[[], T]) -> T:
    """Run it again for as long as it finds a lock `Busy`. It must roll back what it had done."""
    for _ in with_backoff(since=time.monotonic()):
        try:
            return transaction()
        except Busy as busy:
            refusal = busy
    raise refusal


def give_back_the_connection() -> None:
    """The pool is small. The next statement takes another."""
    if not connection.in_atomic_block:
        connection.close()
