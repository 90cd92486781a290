"""Long work in a gevent worker stalls its other requests, unless it stops now and then."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

WORK_SECONDS = 0.005

_paused: list[None] = []


def pause() -> None:
    """The more long works there are, the longer each waits, so that they take turns among
    themselves and not all between one statement of a move and the next."""
    others = len(_paused)
    _paused.append(None)
    try:
        # Any sleep above zero makes gevent poll its sockets before coming back.
        time.sleep(1e-6 + others * WORK_SECONDS)
    finally:
        _paused.pop()


def with_pauses(items: Iterable[T]) -> Iterator[T]:
    """The same items, with a turn for others whenever making and using them has taken a while."""
    since = time.monotonic()
    for item in items:
        yield item
        if time.monotonic() - since > WORK_SECONDS:
            pause()
            since = time.monotonic()
