"""On a real server with capped memory. Every socket gives up after `PATIENCE` seconds."""

import json
import time

import pytest
import requests

from tests.config.limits.callers import PATIENCE, connect, exchange, head
from tests.support.api import refusal
from tests.support.environment import ADMIN_PASSWORD

SIGN_UP = "/api/v1/players"
CHUNKED = "Transfer-Encoding: chunked"
TERABYTE = f"Content-Length: {10**12}"
SPACES = b" " * 0x8000
CHUNK = b"8000\r\n" + SPACES + b"\r\n"
JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("size", "status"), [(65_536, 201), (65_537, 413), (5_000_000, 413)])
def test_a_body_is_at_most_64_kib(capped_server, chunked, size, status):
    body = json.dumps({"name": "Ada"}).encode().ljust(size)
    response = capped_server.post(SIGN_UP, data=iter([body]) if chunked else body, headers=JSON)
    assert response.status_code == status


ENDLESS = {
    "body": (head(SIGN_UP, TERABYTE), SPACES, (413, "too_large")),
    "chunks": (head(SIGN_UP, CHUNKED), CHUNK, (413, "too_large")),
    "one chunk": (head(SIGN_UP, CHUNKED) + b"ffffffffff\r\n", SPACES, (413, "too_large")),
    "chunk size": (head(SIGN_UP, CHUNKED), b"0" * 1000, (400, "malformed")),
    "trailers": (head(SIGN_UP, CHUNKED) + b"0\r\n", b"A: b\r\n" * 1000, (400, "malformed")),
    "query": (b"GET /api/v1/variants?a=", b"b" * 1000, (414, "too_large")),
    "header": (b"GET /api/v1/variants HTTP/1.1\r\nA: ", b"b" * 1000, (431, "too_large")),
    "headers": (b"GET /api/v1/variants HTTP/1.1\r\n", b"A: b\r\n" * 1000, (431, "too_large")),
    "log-in form": (head("/admin/login/", TERABYTE), SPACES, (413, None)),
    "log-in chunks": (head("/admin/login/", CHUNKED), CHUNK, (403, None)),
}


@pytest.mark.parametrize("what", ENDLESS)
def test_anything_endless_is_refused(capped_server, what):
    start, forever, answer = ENDLESS[what]
    assert exchange(capped_server, start, forever) == answer
    assert capped_server.get("/healthz", timeout=PATIENCE).ok


@pytest.mark.parametrize(
    ("start", "answer"),
    [
        (b"GET /?" + b"a" * 5000, (414, "too_large")),
        (head(SIGN_UP, *["A: b"] * 300), (431, "too_large")),
        (b"GET / HTTP/1.1\nHost: localhost\n", (400, "malformed")),
        (head(SIGN_UP, "A : b"), (400, "malformed")),
    ],
    ids=["unfinished line", "300 headers", "bare line feeds", "space in a name"],
)
def test_a_bad_head_is_refused_at_once_and_by_its_name(capped_server, start, answer):
    assert exchange(capped_server, start) == answer


@pytest.mark.parametrize("method", ["POST", "GET"])
def test_a_sender_that_ignores_its_answer_is_cut_off(capped_server, method):
    def keep_sending(connection):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            connection.sendall(CHUNK)

    with connect(capped_server) as connection:
        connection.sendall(head(SIGN_UP, CHUNKED, method=method))
        with pytest.raises(ConnectionError):
            keep_sending(connection)


@pytest.mark.parametrize(("depth", "status"), [(16, 422), (17, 400), (30_000, 400)])
def test_a_body_is_nested_at_most_16_deep(capped_server, depth, status):
    response = capped_server.post(SIGN_UP, data=b"[" * depth + b"]" * depth, headers=JSON)
    assert refusal(response)[0] == status


def test_a_query_has_at_most_a_thousand_parameters(capped_server):
    assert refusal(capped_server.get("/api/v1/variants?" + "a&" * 1001)) == (400, "malformed")


def test_only_someone_logged_in_uploads_and_then_at_most_10_mib(capped_server):
    session, page = requests.Session(), f"{capped_server.url}/admin/login/"

    def post(size, **fields):
        fields["csrfmiddlewaretoken"] = session.cookies["csrftoken"]
        files = {"file": bytes(size)}
        return session.post(page, fields, files=files, allow_redirects=False, timeout=PATIENCE)

    session.get(page, timeout=PATIENCE)
    assert post(70_000).status_code == 413
    assert post(1, username="admin", password=ADMIN_PASSWORD).status_code == 302
    assert post(10 * 2**20 - 1000).status_code == 200
    assert "at most 10 MiB" in post(10 * 2**20).text
