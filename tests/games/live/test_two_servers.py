"""Moves on one server, and the stream on another that shares only the database."""

import time
from contextlib import ExitStack, contextmanager

import psycopg
import pytest

from tests.support.api import ok, refusal, sign_up
from tests.support.server import serving, wait_until
from tests.support.streams import Reader, events_in

MOST = 3


@pytest.fixture(scope="module")
def other(tmp_path_factory, shared_server):
    yield from serving(
        tmp_path_factory,
        DATABASE_URL=shared_server.database_url + "?options=-c%20timezone%3DAsia/Tokyo",
        TREY_RATE_LIMITS=None,
        TREY_MAX_STREAMS=MOST,
    )


@pytest.fixture
def ada(shared_server):
    return sign_up(server=shared_server)


def sql(server, statement, *values):
    with psycopg.connect(server.database_url, autocommit=True) as database:
        return database.execute(statement, values).rowcount


@contextmanager
def listeners_cut_off(server, postgres):
    """The pools keep their connections, so moves go on while nobody hears of them."""
    name = server.database_url.rpartition("/")[2]
    postgres.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    try:
        postgres.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            f" WHERE datname = '{name}' AND application_name = 'trey listener'"
        )
        yield
    finally:
        postgres.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


def test_a_match_played_on_one_is_streamed_by_the_other_on_the_firsts_ticket(other, ada):
    table = ada.create(rules={"target": 1})
    ticket = ok(ada.post(f"{table.path}/ticket"))["ticket"]
    with Reader(other, f"{table.path}/stream?after=0&ticket={ticket}") as reader:
        table.play_out()
        frames = reader.rest()
    assert events_in(frames) == table.events()
    assert frames[-1].data == table.read()


def test_moves_made_while_the_listener_was_cut_off_arrive(shared_server, other, ada, postgres):
    table, cy = ada.create(), sign_up("Cy", shared_server)
    with (
        Reader(other, f"{table.path}/stream?after=0", ada.token) as reader,
        Reader(other, "/players/me/stream", cy.token) as cys,
    ):
        earlier = ada.create(seats=[ada.seat, cy.seat])
        assert cys.next().data["id"] == earlier.id
        with listeners_cut_off(shared_server, postgres):
            table.play_out(most=4)
            invited = ada.create(seats=[ada.seat, cy.seat])
        assert events_in(reader.up_to(table.match["version"])) == table.events()
        assert cys.next() == ("invitation", None, invited.read())


def test_a_client_has_so_many_streams_and_closing_one_makes_room(other, ada):
    path = f"{ada.create().path}/stream"
    with ExitStack() as stack:

        def opened(token=None):
            reader = stack.enter_context(Reader(other, path, token))
            return reader if reader.status == 200 else None

        readers = [opened(token) for token in (ada.token, None) for _ in range(MOST)]
        assert all(readers)
        for refused in other.get(f"/api/v1{path}", token=ada.token), other.get(f"/api/v1{path}"):
            assert refusal(refused) == (429, "rate_limited")
            assert int(refused.headers["Retry-After"]) > 0
        readers[0].close()
        # Well before the next comment would find that nobody is there.
        wait_until(lambda: opened(ada.token), 10)

        sql(other, "UPDATE players_player SET allowance = 2 WHERE id = %s", ada.id)
        assert [bool(opened(ada.token)) for _ in range(MOST + 1)] == [True] * MOST + [False]


def test_a_stream_does_not_delay_a_restart_and_resumes_after_it(other, ada):
    table = ada.create()
    with Reader(other, f"{table.path}/stream?after=0", ada.token) as reader:
        frames = reader.up_to(table.play_out(most=3).match["version"])
        asked_at = time.monotonic()
        assert other.stop() == 0
        # A request that is still open is given seven seconds.
        assert time.monotonic() - asked_at < 6
        assert reader.rest() == []
    table.play_out(most=3)
    with Reader(other.start(), f"{table.path}/stream", last_event_id=frames[-1].id) as reader:
        frames += reader.up_to(table.play_out(most=3).match["version"])
    assert events_in(frames) == table.events()
