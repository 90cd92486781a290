"""Counting requests against the rates in the settings: in Redis if there is one, else here."""

import logging
import math
import threading
import time
from collections import OrderedDict
from functools import cache, lru_cache

from django.conf import settings
from limits import RateLimitItem, parse
from limits.errors import StorageError
from limits.storage import RedisStorage, Storage
from limits.strategies import FixedWindowRateLimiter

from players.core.problems import RateLimited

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


logger = logging.getLogger("trey")

REDIS_CONNECTIONS = 16
REDIS_TIMEOUT = 0.5
#: After Redis fails, requests do not wait for it again for this many seconds.
REDIS_REST = 3


class Counters:
    def __init__(self, redis_url: str) -> None:
        self.local = FixedWindowRateLimiter(BoundedMemory())
        self.shared = FixedWindowRateLimiter(_redis(redis_url)) if redis_url else None
        self.resting_until = 0.0

    def add(self, rate: RateLimitItem, name: str, who: str, cost: int) -> int:
        """The seconds to wait, or 0 if the count is still within the rate."""
        if self.shared and time.monotonic() >= self.resting_until:
            try:
                return _add(self.shared, rate, name, who, cost)
            except StorageError as error:
                self.resting_until = time.monotonic() + REDIS_REST
                reason = type(error.storage_error).__name__
                logger.warning("Redis is away (%s), so this worker counts rates alone.", reason)
        return _add(self.local, rate, name, who, cost)


def spend(name: str, who: str, allowance: int = 1) -> None:
    """Count one against `settings.RATES[name]`, and refuse it if that is one too many."""
    text, what = settings.RATES[name]
    rate = _rate(text, allowance)
    if wait := counters(settings.REDIS_URL).add(rate, name, who, 1):
        raise RateLimited(f"Too many {what}: the limit is {_said(rate)}. Wait {wait} s.", wait)


def refund(name: str, who: str, allowance: int = 1) -> None:
    counters(settings.REDIS_URL).add(_rate(settings.RATES[name][0], allowance), name, who, -1)


@cache
def counters(redis_url: str) -> Counters:
    return Counters(redis_url)


def _add(
    limiter: FixedWindowRateLimiter, rate: RateLimitItem, name: str, who: str, cost: int
) -> int:
    if limiter.hit(rate, name, who, cost=cost):
        return 0
    return max(1, math.ceil(limiter.storage.get_expiry(rate.key_for(name, who)) - time.time()))


@lru_cache(maxsize=256)
def _rate(text: str, allowance: int) -> RateLimitItem:
    rate = parse(text)
    return type(rate)(rate.amount * allowance, rate.multiples)


def _said(rate: RateLimitItem) -> str:
    unit = rate.GRANULARITY.name
    return f"{rate.amount} in {rate.multiples} {unit}{'s' if rate.multiples > 1 else ''}"


def _redis(url: str) -> RedisStorage:
    # Imported here, so that a server with no Redis spends no memory on its client.
    from redis import BlockingConnectionPool

    pool = BlockingConnectionPool.from_url(
        url,
        max_connections=REDIS_CONNECTIONS,
        timeout=REDIS_TIMEOUT,
        socket_timeout=REDIS_TIMEOUT,
        socket_connect_timeout=REDIS_TIMEOUT,
    )
    return RedisStorage(url, connection_pool=pool, key_prefix="trey", wrap_exceptions=True)
