import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from random import Random

from games.matches.outages import OUTAGE
from games.rules.verify import verify
from tests.support.api import Client, refusal
from tests.support.server import wait_until

TABLES = 16


def at(event):
    return datetime.fromisoformat(event["at"])


def roll_near_the_deadline(site, ada, rng):
    """Whether the roll came in time. Sweeps are a quarter of a second apart."""
    table = ada.create(rules={"move_seconds": 1})
    version, deadline = table.match["version"], datetime.fromisoformat(table.match["deadline"])
    time.sleep(max(0, (deadline - datetime.now(UTC)).total_seconds() + rng.uniform(-0.1, 0.3)))
    mover = Client(ada.token, ada.id, rng.choice(site.servers))
    response = table.send("roll", mover, {"If-Match": f'"{version}"'})
    # Long enough for a sweep that had already picked the match to act on it.
    time.sleep(0.3)
    table.move("finish")

    export = table.read("/export")
    events = export["events"]
    if response.ok:
        assert events[version]["type"] == "rolled"
    else:
        assert refusal(response) == (412, "stale_version")
        assert events[version]["type"] == "timed_out"
    for before, event in pairwise(events):
        assert event["type"] != "timed_out" or at(event) - at(before) >= timedelta(seconds=1)
    assert verify(export).events == len(events)
    return response.ok


def test_a_move_and_its_timeout_never_both_happen(site, ada):
    seeds, outcomes = Random(6), set()

    def both_have_won_a_race():
        rngs = [Random(seeds.random()) for _ in range(TABLES)]
        with ThreadPoolExecutor(TABLES) as threads:
            outcomes.update(threads.map(lambda rng: roll_near_the_deadline(site, ada, rng), rngs))
        return outcomes == {True, False}

    wait_until(both_have_won_a_race)


def test_time_with_every_server_down_costs_no_move_and_no_seat(site, server, ada):
    seconds = OUTAGE.seconds
    table = ada.create(rules={"move_seconds": seconds})
    with site.connect() as database:
        # One more timeout would be the third in a row.
        misses = "jsonb_set(position, '{misses}', '[2, 2]')"
        database.execute(f"UPDATE games_match SET position = {misses} WHERE id = %s", [table.id])
    for each in site.servers:
        each.kill()
    time.sleep(seconds)
    site.bring_up()

    match = wait_until(lambda: (now := table.read())["deadline"] != table.match["deadline"] and now)
    assert match["version"] == table.match["version"]
    assert [seat["status"] for seat in table.move("roll")["seats"]] == ["in", "in"]
    table.move("finish")
