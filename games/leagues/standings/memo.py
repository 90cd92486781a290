"""What a worker keeps in memory, so that a room full of phones costs it little more than one."""

import threading
import time
from collections.abc import Callable, Hashable
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Generic, TypeVar

from django.db import connection

from players.core.db.retries import give_back_the_connection

T = TypeVar("T")
V = TypeVar("V")


@dataclass(frozen=True)
class Made(Generic[T]):
    value: T
    #: Empty if the version changed in the making, when the value may be part old and part new.
    good_for: tuple[object, ...]
    #: None if it was made in a transaction, whose view of the data is not everybody's.
    begun_at: float | None


@dataclass
class Memo(Generic[T]):
    making: threading.Lock = field(default_factory=threading.Lock)
    made: Made[T] | None = None


class Memos(Generic[T]):
    """The latest value for each of the keys that were last asked for."""

    def __init__(self, kept: int) -> None:
        self._memo: Callable[[Hashable], Memo[T]] = lru_cache(kept)(lambda _: Memo())

    def get(self, key: Hashable, read_version: Callable[[], V], make: Callable[[V], T]) -> T:
        """A value no older than this call. It is shared, so leave it as it is.

        One caller makes it, and those who come meanwhile wait for that with no connection.
        """
        memo, asked_at, version = self._memo(key), time.monotonic(), read_version()
        if (made := memo.made) and version in made.good_for:
            return made.value
        give_back_the_connection()
        # A transaction waits for nobody: it may hold a lock that the maker needs.
        shared = not connection.in_atomic_block
        with memo.making if shared else nullcontext():
            if shared and (made := memo.made) and _serves(made, version, asked_at):
                return made.value
            begun_at, version = time.monotonic() if shared else None, read_version()
            value = make(version)
            memo.made = Made(value, (version,) if read_version() == version else (), begun_at)
        give_back_the_connection()
        return value


def _serves(made: Made[T], version: object, asked_at: float) -> bool:
    return version in made.good_for or (made.begun_at is not None and made.begun_at > asked_at)
