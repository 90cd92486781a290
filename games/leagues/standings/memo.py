"""What a worker keeps in memory, so that a room full of phones costs it little more than one."""

import threading
from collections.abc import Callable, Hashable
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeVar

from django.db import connection

from players.core.db.retries import give_back_the_connection

T = TypeVar("T")
V = TypeVar("V")

KEPT = 64


@dataclass
class _Memo:
    making: threading.Lock = field(default_factory=threading.Lock)
    #: The value, under the one version that it is good for.
    made: dict[Any, Any] = field(default_factory=dict)


@lru_cache(maxsize=KEPT)
def _memo(key: Hashable) -> _Memo:
    return _Memo()


def remembered(key: Hashable, read_version: Callable[[], V], make: Callable[[V], T]) -> T:
    """The value for the present version. It is shared, so leave it as it is.

    One caller makes it, and those who come meanwhile wait for that with no connection.
    """
    memo, version = _memo(key), read_version()
    give_back_the_connection()
    # A transaction may hold a lock that the one who is making it waits for.
    with nullcontext() if connection.in_atomic_block else memo.making:
        if version in memo.made:
            return memo.made[version]  # type: ignore[no-any-return]
        version = read_version()
        if version in memo.made:
            return memo.made[version]  # type: ignore[no-any-return]
        value = make(version)
        # Otherwise it may show a change that its version does not, which could be taken back.
        if read_version() == version:
            memo.made = {version: value}
        give_back_the_connection()
        return value
