import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from config.serving.database_waits import SUSPICIOUS_SECONDS
from tests.faults.site import POOL
from tests.support.api import ok, refusal
from tests.support.server import wait_until
from tests.support.streams import Reader, events_in

#: Several times what it should take.
PROMPT_SECONDS = 15
MOVE_SECONDS = 2


@pytest.mark.parametrize("fault", ["postgres_stopped", "postgres_frozen"])
def test_requests_get_503_and_then_all_is_well_with_no_restart(site, server, ada, fault):
    table, key = ada.create(), {"Idempotency-Key": "first roll"}
    with (
        Reader(server, f"{table.path}/stream?after=0") as reader,
        ThreadPoolExecutor(20) as threads,
    ):
        assert all(threads.map(server.get, ["/healthz"] * 4 * POOL))
        timed = ada.create(rules={"move_seconds": MOVE_SECONDS})
        with getattr(site, fault)():
            asked_at = time.monotonic()
            roll = threads.submit(table.send, "roll", headers=key)
            reads = [threads.submit(ada.get, table.path) for _ in range(2 * POOL)]
            others = [threads.submit(server.get, path) for path in ("/healthz", "/variants/")]
            answers = [each.result(PROMPT_SECONDS) for each in (roll, *reads, *others)]
            assert time.monotonic() - asked_at < PROMPT_SECONDS
            time.sleep(max(0, asked_at + 3.2 - time.monotonic()))
            back_at = datetime.now(UTC)
        assert {(each.status_code, "Retry-After" in each.headers) for each in answers} == {
            (503, True)
        }
        assert refusal(answers[0]) == (503, "unavailable")

        wait_until(lambda: all(each.get("/healthz") for each in site.servers))
        version = ok(table.send("roll", headers=key))["version"]
        events = events_in(reader.up_to(version))
    assert events == table.events()
    assert [event["type"] for event in events].count("rolled") == 1

    # The clock, which ran out meanwhile, has started afresh.
    match = wait_until(lambda: (now := timed.read())["deadline"] != timed.match["deadline"] and now)
    timeouts = [event["at"] for event in timed.events() if event["type"] == "timed_out"]
    due = datetime.fromisoformat([*timeouts, match["deadline"]][0])
    assert due >= back_at + timedelta(seconds=MOVE_SECONDS)
    timed.send("finish")


def test_a_slow_statement_is_not_taken_for_a_frozen_database(site, server, ada):
    table = ada.create()
    with ThreadPoolExecutor() as threads, site.connect() as holder:
        holder.execute("LOCK games_round")
        rounds = threads.submit(ada.get, f"{table.path}/rounds")
        time.sleep(SUSPICIOUS_SECONDS + 0.6)
        holder.rollback()
        assert rounds.result().status_code == 200
