import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from players.core.db import batches
from players.core.db.batches import Batched


@pytest.fixture
def together(monkeypatch):
    """Calls from threads, with each first caller waiting until all have had time to join."""

    def call(function, items):
        started = threading.Barrier(len(items))
        monkeypatch.setattr(batches, "time", type("Time", (), {"sleep": lambda _: time.sleep(0.2)}))

        def one(item):
            started.wait()
            return function(item)

        with ThreadPoolExecutor(len(items)) as pool:
            return [pool.submit(one, item) for item in items]

    return call


def test_callers_who_arrive_together_share_runs_and_each_gets_their_own_result(
    together, monkeypatch
):
    monkeypatch.setattr(batches, "LARGEST_BATCH", 4)
    sizes = []
    double = Batched(lambda items: sizes.append(len(items)) or [2 * item for item in items])
    assert [call.result() for call in together(double, range(10))] == list(range(0, 20, 2))
    assert max(sizes) == 4
    assert sum(sizes) == 10


def test_a_failure_reaches_all_who_shared_it_and_nobody_later(together):
    invert = Batched(lambda items: [1 / item for item in items])
    assert {type(call.exception()) for call in together(invert, [0, 1, 2])} == {ZeroDivisionError}
    assert invert(4) == 0.25


def test_only_a_caller_who_follows_a_shared_run_waits_for_company(together, monkeypatch):
    same, waits = Batched(list, gather_seconds=7), []
    together(same, [1, 2, 3])
    monkeypatch.setattr(batches, "time", type("Time", (), {"sleep": waits.append}))
    assert [same(4), same(5), same(6)] == [4, 5, 6]
    assert waits == [7, 0, 0]


def test_a_crowd_shares_a_read_and_whoever_asks_later_gets_a_fresh_one(together, transactional_db):
    def read(key):
        return batches.shared_rows("SELECT %s::int, clock_timestamp()", key)[0]

    found = [call.result() for call in together(read, [1, 2] * 5)]
    assert [key for key, _ in found] == [1, 2] * 5
    assert len(set(found)) == 2
    assert read(1)[1] > found[0][1]
