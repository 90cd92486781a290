"""Letting requests that arrive together share one statement.

Setting a statement up and committing it cost more than its rows do, in Python and in PostgreSQL.
"""

import threading
import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, TypeVar

from django.db import connection

from players.core.db import prepared

In = TypeVar("In")
Out = TypeVar("Out")

LARGEST_BATCH = 64


@dataclass(slots=True)
class _Batch(Generic[In, Out]):
    items: list[In]
    results: Sequence[Out] = ()
    error: BaseException | None = None
    #: One for each caller but the first, held until there are results or an error.
    waiters: list["threading.Lock"] = field(default_factory=list)


class Batched(Generic[In, Out]):
    """Wraps a function of many items, which gives a result for each, as a function of one.

    The first caller lets the worker's other ready requests run, and then acts for all that have
    joined. If the batch before was shared, the worker is busy, and that caller waits
    `gather_seconds` for more. So a lone request loses no time.
    """

    def __init__(
        self, run: Callable[[Sequence[In]], Sequence[Out]], gather_seconds: float = 0
    ) -> None:
        self._run, self._gather_seconds = run, gather_seconds
        self._was_shared = False
        self._open: _Batch[In, Out] | None = None
        self._guard = threading.Lock()

    def __call__(self, item: In) -> Out:
        if connection.in_atomic_block:
            return self._run([item])[0]
        with self._guard:
            batch = self._open
            if batch is None or len(batch.items) == LARGEST_BATCH:
                batch = self._open = _Batch([])
            place = len(batch.items)
            batch.items.append(item)
            if place:
                batch.waiters.append(waiter := threading.Lock())
                waiter.acquire()
        if place:
            waiter.acquire()
        else:
            self._lead(batch)
        if batch.error:
            raise batch.error
        return batch.results[place]

    def _lead(self, batch: _Batch[In, Out]) -> None:
        try:
            try:
                time.sleep(self._gather_seconds if self._was_shared else 0)
            finally:
                with self._guard:
                    self._open = None if self._open is batch else self._open
            self._was_shared = len(batch.items) > 1
            batch.results = self._run(batch.items)
        except BaseException as error:
            batch.error = error
        finally:
            for waiter in batch.waiters:
                waiter.release()


def shared_rows(sql: str, *params: Hashable) -> list[tuple[Any, ...]]:
    """For a read that a crowd makes at once. It runs after all who share it have asked, so its
    rows are as fresh as each one's own would be. Leave them as they are."""
    # Whoever holds a connection must not wait for someone who needs one.
    if connection.connection is not None:
        return prepared.rows(sql, params)
    return _readers_of(sql, params)(None)


@lru_cache(maxsize=256)
def _readers_of(sql: str, params: tuple[Hashable, ...]) -> Batched[None, list[tuple[Any, ...]]]:
    return Batched(lambda readers: [prepared.rows(sql, params)] * len(readers))
