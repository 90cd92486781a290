"""Counters in this process, for when there is no Redis."""

import threading
import time
from collections import OrderedDict

from limits.storage import Storage

MOST_COUNTERS = 20_000


class BoundedMemory(Storage):
    """Forgets the counter that was used longest ago when it is full.

    The library's own memory grows with every new address, and a timer thread walks all of it a
    hundred times a second.
    """

    STORAGE_SCHEME = None
    base_exceptions = MemoryError

    def __init__(self, most: int = MOST_COUNTERS) -> None:
        super().__init__()
        self.most, self.lock = most, threading.Lock()
        #: Each count, and when it ends.
        self.counters: OrderedDict[str, tuple[int, float]] = OrderedDict()

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        with self.lock:
            count, end = self._running(key)
            count, end = max(0, count + amount), end if count else end + expiry
            self.counters[key] = count, end
            self.counters.move_to_end(key)
            if len(self.counters) > self.most:
                self.counters.popitem(last=False)
        return count

    def get(self, key: str) -> int:
        return self._running(key)[0]

    def get_expiry(self, key: str) -> float:
        return self._running(key)[1]

    def check(self) -> bool:
        return True

    def reset(self) -> None:
        self.counters.clear()

    def clear(self, key: str) -> None:
        self.counters.pop(key, None)

    def _running(self, key: str) -> tuple[int, float]:
        now = time.time()
        count, end = self.counters.get(key, (0, now))
        return (count, end) if count and end > now else (0, now)
