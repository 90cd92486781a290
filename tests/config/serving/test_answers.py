import psycopg
import pytest

from config.serving.psycopg_on_gevent import GeventConnection


def test_an_answer_of_the_api_says_its_length(shared_server):
    answer = shared_server.get("/api/v1/variants")
    assert int(answer.headers["Content-Length"]) == len(answer.content) > 0


def test_a_workers_connection_carries_more_than_a_socket_holds_and_outlives_an_error(postgres):
    text = "⚂" * 2_000_000
    with GeventConnection.connect(postgres.url("postgres"), autocommit=True) as database:
        with pytest.raises(psycopg.errors.DivisionByZero):
            database.execute("SELECT 1 / 0")
        assert database.execute("SELECT %s::text", [text]).fetchone() == (text,)
