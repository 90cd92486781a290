"""One server on the embedded database, as `make run` starts it, and what may befall the two."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psycopg
import pytest
import requests

from config.database.cluster import in_control_of
from tests.support.api import sign_up
from tests.support.server import serving, wait_until


@pytest.fixture(scope="module")
def one_server(tmp_path_factory):
    yield from serving(tmp_path_factory, TREY_SECRET_KEY=None, TREY_DATABASE_TIMEOUT=None)


@pytest.fixture
def embedded(one_server):
    return one_server if one_server.process.poll() is None else one_server.start()


def kill_postgres(cluster):
    pid = cluster.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    for process in [pid, *map(int, children)]:
        with suppress(ProcessLookupError):
            os.kill(process, signal.SIGKILL)


def test_every_answered_move_outlives_a_kill_of_the_server_and_postgresql(embedded):
    with psycopg.connect(**embedded.cluster.address) as database:
        assert database.execute("SHOW fsync").fetchone() == ("on",)
    table, answered = sign_up(server=embedded).create(rules={"target": 20}), []

    def play():
        while table.match["status"] == "playing":
            answered.extend(table.play_out(most=1).match["events"])

    with ThreadPoolExecutor() as threads:
        playing = threads.submit(play)
        wait_until(lambda: len(answered) > 20 or playing.done())
        with in_control_of(embedded.cluster):
            kill_postgres(embedded.cluster)
            embedded.kill()
    assert isinstance(playing.exception(), requests.RequestException | AssertionError)

    embedded.start()
    stored = {event["number"]: event for event in table.events()}
    assert len(answered) > 20
    assert [stored.get(event["number"]) for event in answered] == answered
    table.match = table.read()
    assert table.play_out(most=4).match["version"] > max(stored)


def test_the_first_request_after_a_restart_of_postgresql_succeeds(embedded):
    with ThreadPoolExecutor(8) as threads:
        assert all(threads.map(embedded.get, ["/healthz"] * 32))
    with in_control_of(embedded.cluster):
        embedded.cluster.stop()
        embedded.cluster.start()
    assert embedded.get("/healthz").status_code == 200


def test_while_postgresql_is_away_the_answer_is_503_and_then_all_is_well(embedded):
    with in_control_of(embedded.cluster), ThreadPoolExecutor() as threads:
        embedded.cluster.stop()
        away = list(threads.map(embedded.get, ["/healthz", "/api/v1/variants"]))
        embedded.cluster.start()
    assert [answer.status_code for answer in away] == [503, 503]
    assert all("Retry-After" in answer.headers for answer in away)
    assert embedded.get("/api/v1/variants").status_code == 200


def test_when_postgresql_alone_is_killed_the_server_starts_it_again(embedded):
    table = sign_up(server=embedded).create(rules={"target": 1}).play_out(most=2)
    killed = embedded.cluster.pid
    kill_postgres(embedded.cluster)
    wait_until(lambda: embedded.cluster.pid not in (None, killed))
    wait_until(lambda: embedded.get("/healthz").ok)
    assert table.play_out().match["status"] == "finished"
    assert "The embedded PostgreSQL has ended" in embedded.log


def test_a_command_leaves_the_database_running_and_sigterm_stops_it(embedded):
    pid = embedded.cluster.pid
    assert "[X]" in embedded.trey("showmigrations", "games").stdout
    assert embedded.cluster.pid == pid
    assert embedded.stop() == 0
    assert embedded.cluster.pid is None
