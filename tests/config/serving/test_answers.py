import psycopg
import pytest

from config.serving.database_waits import GeventConnection


def test_an_answer_of_the_api_says_its_length(shared_server):
    answer = shared_server.get("/api/v1/variants")
    assert int(answer.headers["Content-Length"]) == len(answer.content) > 0


def test_a_workers_connection_carries_more_than_a_socket_holds_and_outlives_an_error(postgres):
    text = "⚂" * 2_000_000
    with GeventConnection.connect(postgres.url("postgres"), autocommit=True) as database:
        with pytest.raises(psycopg.errors.DivisionByZero):
            database.execute("SELECT 1 / 0")
        assert database.execute("SELECT %s::text", [text]).fetchone() == (text,)


def test_a_head_request_logs_no_warning(shared_server):
    before = len(shared_server.log)
    for path in ("/healthz", "/api/v1/variants", "/admin/login/", "/static/admin/css/base.css"):
        assert shared_server.request("HEAD", path).ok
    # Its line comes after anything that the others have to say.
    assert shared_server.get("/healthz").ok
    assert '"level": "warning"' not in shared_server.log[before:]
