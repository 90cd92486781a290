"""No route passes over a query parameter in silence."""

import re
from uuid import uuid4

import pytest

from tests.fuzz.contract import operations
from tests.support.api import ok, pointers


def api_routes():
    """Each operation, with a path that names nothing: parameters are judged first."""
    return [
        (each, re.sub(r"{\w+}", str(uuid4()), each.path.replace("{number}", "1")))
        for each in operations()
        if each.path.startswith("/api/")
    ]


def test_every_route_refuses_an_unknown_parameter_and_lists_those_of_its_schema(ada):
    routes = api_routes()
    assert {"streamMatch", "streamLeague", "streamMe", "roll"} < {each.id for each, _ in routes}
    for operation, path in routes:
        response = ada.request(operation.method, f"{path}?from=2026-01-01")
        assert pointers(response) == ["#/from"], operation.id
        (error,) = response.json()["errors"]
        listed = re.findall(r"\w+", error["detail"].partition("Use only")[2])
        assert error["parameter"] == "from"
        assert sorted(listed) == sorted(operation.parameters("query")), operation.id


def test_only_status_may_be_repeated(ada):
    for operation, path in api_routes():
        if status := operation.parameters("query").get("status"):
            assert status["type"] == "array", operation.id
        for name in operation.parameters("query").keys() - {"status"}:
            response = ada.request(operation.method, f"{path}?{name}=1&{name}=1")
            assert pointers(response) == [f"#/{name}"], operation.id
            assert "only once" in response.json()["detail"]


def test_a_repeated_status_means_any_of_them(ada):
    finished = ada.create().play_out()
    playing = ada.create()
    ada.create(seats=[ada.seat, {"open": True}])
    found = ada.all("/matches?status=finished&status=playing&limit=1")
    assert [each["id"] for each in found] == [playing.id, finished.id]


def test_a_cache_buster_is_ignored(ada):
    ok(ada.get("/players/me?_=1&_=2&_t=3"))


def test_a_move_with_an_unknown_parameter_is_not_made(ada):
    table = ada.create()
    assert pointers(ada.post(f"{table.path}/roll?seat=0")) == ["#/seat"]
    assert table.read()["version"] == table.match["version"]


def test_every_request_under_matches_takes_narrate():
    for each in operations():
        if each.path.startswith("/api/v1/matches"):
            assert "narrate" in each.parameters("query"), each.id


@pytest.mark.parametrize("query", ["formt=json", "format=json&format=yaml", "format=xml"])
def test_the_schema_is_no_exception(anyone, query):
    assert len(pointers(anyone.get(f"/schema?{query}"))) == 1
