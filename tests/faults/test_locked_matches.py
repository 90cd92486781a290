"""Someone, such as an operator in psql, holds the rows of matches."""

import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from games.matches.clocks import AT_A_TIME
from tests.faults.site import POOL
from tests.support.api import ok, refusal
from tests.support.server import wait_until

CROWD = 6 * POOL


@contextmanager
def held(site, tables):
    with site.connect() as holder:
        ids = [table.id for table in tables]
        holder.execute("SELECT FROM games_match WHERE id = ANY(%s::uuid[]) FOR UPDATE", [ids])
        yield


def keyed():
    return {"Idempotency-Key": str(uuid.uuid4())}


def test_crowds_at_locked_matches_are_refused_and_hold_up_no_other(site, ada):
    many, one, free = [ada.create() for _ in range(CROWD)], ada.create(), ada.create()
    # A move, and a request that has a transaction open for its key when it meets the lock.
    asks = [(table, name) for table in [*many, *[one] * 2 * POOL] for name in ("roll", "finish")]
    with ThreadPoolExecutor(len(asks)) as threads, held(site, [*many, one]):
        waiting = [threads.submit(table.send, name, headers=keyed()) for table, name in asks]
        free.play_out(most=10)
        answers = [each.result(30) for each in waiting]
    assert {(*refusal(each), "Retry-After" in each.headers) for each in answers} == {
        (503, "unavailable", True)
    }
    assert all(table.read()["version"] == table.match["version"] for table in [*many, one])
    one.move("roll")


@pytest.mark.parametrize("name", ["roll", "finish"])
def test_a_request_goes_through_when_a_brief_lock_ends(site, ada, name):
    table = ada.create()
    with ThreadPoolExecutor() as threads:
        with held(site, [table]):
            waiting = threads.submit(table.send, name, headers=keyed())
            time.sleep(0.3)
            assert not waiting.done()
        assert ok(waiting.result())["events"]


def test_locked_matches_stop_no_others_clock(site, ada):
    locked = [ada.create(rules={"move_seconds": 2}) for _ in range(AT_A_TIME)]
    with held(site, locked):
        free = ada.create(rules={"move_seconds": 2})
        wait_until(lambda: "timed_out" in [event["type"] for event in free.events()], 20)
    for table in [*locked, free]:
        table.send("finish")
