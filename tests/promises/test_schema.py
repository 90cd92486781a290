import copy
import json

import pytest
from django.core.management import call_command

from tests.promises.breaks import COMMITTED, FROZEN, breaks, broken_promises, current_schema
from tests.support.api import ok

SCHEMA = json.loads((FROZEN / "1.0.0" / "schema.json").read_text())


def test_the_schema_has_lost_nothing_that_a_client_may_use():
    assert broken_promises(current_schema()) == []


def test_the_committed_schema_is_the_current_one():
    assert current_schema() == json.loads(COMMITTED.read_text()), "Run `make schema`."


def test_the_schema_is_valid_openapi_and_guesses_at_nothing(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yaml")
    assert "/api/v1/matches/{id}/roll" in (tmp_path / "schema.yaml").read_text()


def changed(change):
    schema = copy.deepcopy(SCHEMA)
    change(schema["paths"], schema["components"]["schemas"])
    return breaks(SCHEMA, schema)


def parameter(paths, path, method, name):
    found = paths[f"/api/v1{path}"][method]["parameters"]
    return next(each for each in found if each["name"] == name)


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda p, s: p.pop("/api/v1/variants"), "GET /api/v1/variants: it is gone"),
        (lambda p, s: p["/api/v1/matches"]["get"]["parameters"].pop(), "is gone"),
        (lambda p, s: p["/api/v1/matches/{id}"]["get"]["security"].pop(), "way to be let in"),
        (lambda p, s: s["Match"]["properties"].pop("version"), "200.version is gone"),
        (lambda p, s: s["Match"]["required"].remove("id"), "200.id is now optional"),
        (lambda p, s: s["Match"]["properties"]["status"]["enum"].pop(), "a value of 200.status"),
        (lambda p, s: s["Seat"]["properties"]["seat"].update(type="string"), "type of"),
        (lambda p, s: s["Dice"]["properties"].update(source={"type": "null"}), "may now be null"),
        (lambda p, s: s["Drank"]["properties"].pop("seconds"), "events[].seconds is gone"),
        (lambda p, s: s["Event"]["anyOf"].pop(), "events[]"),
        (lambda p, s: s["Left"].update(required=["type", "seat"]), "events[].at is now optional"),
        (lambda p, s: s["ThreesState"]["properties"].pop("kept"), "state.kept is gone"),
        (lambda p, s: s["NewMatch"]["required"].append("seed"), "body.seed is now required"),
        (lambda p, s: s["PlayerName"]["properties"]["name"].update(maxLength=9), "shrank"),
        (
            lambda p, s: parameter(p, "/matches", "get", "limit")["schema"].update(default=7),
            "the default of request.limit changed",
        ),
        (
            lambda p, s: s["ThreesRules"]["properties"]["zero_face"].update(default=1),
            "the default of 200.rules.zero_face changed",
        ),
        (
            lambda p, s: parameter(p, "/matches/{id}/roll", "post", "If-Match").update(
                {"in": "query"}
            ),
            "If-Match is gone from the header",
        ),
        (lambda p, s: s["NewMatch"]["properties"]["variant"].update(enum=["a"]), "a value of"),
    ],
)
def test_a_loss_is_noticed(change, told):
    assert any(told in each for each in changed(change))


def test_an_addition_is_no_break():
    def add(paths, schemas):
        paths["/api/v1/more"] = paths["/api/v1/variants"]
        schemas["Match"]["properties"]["status"]["enum"].append("paused")
        schemas["Event"]["anyOf"].append({"type": "object"})
        for name in ("Match", "NewMatch"):
            schemas[name]["properties"]["more"] = {"type": "string"}

    assert changed(add) == []


def test_opening_an_enum_and_adding_a_discriminator_are_no_break():
    def loosen(paths, schemas):
        schemas["Match"]["properties"]["status"] = {"type": "string", "examples": ["playing"]}
        seat = schemas["Seat"]["properties"]
        seat["status"] = {"anyOf": [seat["status"], {"type": "string"}]}
        schemas["Event"]["oneOf"] = schemas["Event"].pop("anyOf")
        schemas["Event"]["discriminator"] = {"propertyName": "type"}
        schemas["Rolled"]["properties"]["type"] = {"type": "string", "const": "rolled"}

    assert changed(loosen) == []


def test_the_defaults_that_the_schema_leaves_out_stay_too(anyone):
    assert ok(anyone.get("/odds/threes")) == ok(anyone.get("/odds/threes?zero_face=3"))
