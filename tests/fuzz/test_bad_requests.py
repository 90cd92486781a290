"""Every route is found through the schema, so a new one is tried without being listed here."""

import io
import json
from urllib.parse import unquote

import pytest
from django.db import connection, connections
from django.http import HttpResponse

from config.wsgi import application
from tests.fuzz import junk
from tests.fuzz.contract import faults, operations
from tests.fuzz.scene import Scene

PROBLEM = {"$ref": "#/components/schemas/Problem"}


@pytest.fixture
def scene(db, monkeypatch):
    # The application gives its connection back after each request, and the test needs it.
    monkeypatch.setattr(connections["default"], "close", lambda: None)
    return Scene()


def send(method, url, body=b"", headers=None):
    """Straight to the application, since Django's test client tidies a request first."""
    path, _, query = url.partition("?")
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    headers = {"Host": "localhost", "Content-Type": "application/json", **(headers or {})}
    environ = {f"HTTP_{name.upper().replace('-', '_')}": value for name, value in headers.items()}
    environ |= {
        "REQUEST_METHOD": method,
        "PATH_INFO": unquote(path, "latin-1"),
        "QUERY_STRING": query,
        "CONTENT_TYPE": headers["Content-Type"],
        "CONTENT_LENGTH": str(len(body)),
        "REMOTE_ADDR": "127.0.0.1",
        "wsgi.input": io.BytesIO(body),
        "wsgi.url_scheme": "http",
    }
    began = []
    content = b"".join(application(environ, lambda *start: began.extend(start)))
    return HttpResponse(content, status=int(began[0][:3]), headers=dict(began[1]))


def what_is_wrong(response, status, pointer=None):
    if (response.status_code, response["Content-Type"]) != (status, "application/problem+json"):
        return f"{response.status_code} {response['Content-Type']}, not a {status} problem"
    problem = json.loads(response.content)
    if pointer and not any(each["pointer"].startswith(pointer) for each in problem["errors"]):
        return f"nothing points at {pointer}"
    return faults(PROBLEM, problem)


def everything_stored():
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT whole::text FROM {table} whole ORDER BY 1")
            yield table, cursor.fetchall()


@pytest.mark.parametrize(
    "table",
    [
        junk.bad_fields,
        junk.bad_bodies,
        junk.bad_queries,
        junk.bad_paths,
        junk.bad_headers,
        junk.odd_methods,
    ],
)
def test_a_bad_request_gets_its_problem_and_changes_nothing(scene, table):
    """The next dice follow from the stored match alone, so none have been used either."""
    before, tried, wrong = dict(everything_stored()), 0, {}
    token = {"Authorization": f"Bearer {scene.ada.token}"}
    for operation in operations():
        for bad in table(operation, scene.path_of(operation)):
            response = send(bad.method or operation.method, bad.path, bad.body, token | bad.headers)
            tried += 1
            if fault := what_is_wrong(response, bad.status, bad.pointer):
                wrong.setdefault(operation.id, f"{operation.id}: {fault}: {bad!r:.300}")
    print(tried, "bad requests")
    assert tried > 100
    assert not wrong, "\n".join(wrong.values())
    assert dict(everything_stored()) == before


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("POST", "/api/v1/schema", 405),
        ("POST", "/api/v1/docs", 405),
        ("GET", "/api/v1/schema?format=%00", 422),
        ("GET", "/api/v2/%00", 404),
    ],
)
def test_the_routes_outside_the_schema_refuse_with_problems_too(scene, method, path, status):
    assert not what_is_wrong(send(method, path), status)


@pytest.mark.parametrize("accept", ["image/png", "\xff;;", "*/*;q*=nothing''%41"])
def test_no_accept_header_changes_an_answer(scene, accept):
    for path in "/api/v1/odds/threes", "/api/v1/schema?format=json", "/api/v1/docs?format=x":
        assert send("GET", path, headers={"Accept": accept}).status_code == 200
