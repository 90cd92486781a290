"""What generators need of the schema, checked without them. tests/clients runs them."""

import ast
import json

import pytest
from jsonschema_rs import Draft202012Validator

from config.http.schema.walking import name_in, operations_of, schemas_within
from games.rules.registry import GAMES
from tests.promises.breaks import COMMITTED
from tests.support.server import ROOT

SCHEMA = json.loads(COMMITTED.read_text())
TYPES = SCHEMA["components"]["schemas"]
#: What the log adds to an event.
LINE = {"number": 1, "at": "2030-01-01T00:00:00Z"}


def fits(name, value):
    whole = {"$ref": f"#/components/schemas/{name}", "components": SCHEMA["components"]}
    return Draft202012Validator(whole).is_valid(value)


def parts_of_answers():
    responses = [each for o in operations_of(SCHEMA) for each in o["responses"].values()]
    waiting = [media["schema"] for each in responses for media in each.get("content", {}).values()]
    seen = {""}
    while waiting:
        for part in schemas_within(waiting.pop()):
            yield part
            if name_in(part) not in seen:
                seen.add(name_in(part))
                waiting.append(TYPES[name_in(part)])


def test_no_answer_has_a_closed_list_of_values_or_a_union_that_would_be_merged():
    parts = list(parts_of_answers())
    assert [each for each in parts if len(each.get("enum", [])) > 1] == []
    unions = [[one for one in each.get("anyOf", []) if one != {"type": "null"}] for each in parts]
    assert [each for each in unions if len(each) > 1] == []
    assert sum("x-extensible-enum" in each for each in parts) > 30


def test_each_type_of_event_names_one_class():
    tags = {kind.__struct_config__.tag for game in GAMES.values() for kind in game.events}
    mapping = TYPES["Event"]["discriminator"]["mapping"]
    assert mapping.keys() == tags
    members = [each["$ref"] for each in TYPES["Event"]["oneOf"]]
    assert members == [*mapping.values(), "#/components/schemas/UnknownEvent"]


@pytest.mark.parametrize(
    ("event", "valid"),
    [
        ({"type": "toasted", "seat": "all"}, True),
        ({"type": "left_early"}, True),
        ({"type": "left", "seat": 1, "glass": "empty"}, True),
        ({"type": "left"}, False),
    ],
)
def test_only_an_unknown_type_makes_an_unknown_event(event, valid):
    assert fits("Event", LINE | event) == valid


@pytest.mark.parametrize("more", [{}, {"forfeits": []}])
def test_a_round_with_nothing_in_it_yet_belongs_to_one_game(more):
    assert fits("Round", {"round": 1, "turns": [], "outcome": None} | more)


def codes_in(module):
    """The text given to a class's `code`, or to the function that makes an error's answer."""
    for node in ast.walk(ast.parse(module.read_text())):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "_response":
            yield from node.args[1:2]
        for line in node.body if isinstance(node, ast.ClassDef) else []:
            if isinstance(line, ast.Assign) and ast.unparse(line).startswith("code ="):
                yield line.value
            if isinstance(line, ast.Assign) and ast.unparse(line).startswith("status, code ="):
                yield line.value.elts[1]


def test_the_schema_lists_every_error_code_in_the_source():
    modules = [m for top in ("config", "games", "players") for m in (ROOT / top).rglob("*.py")]
    found = [code for each in modules if "code" in each.read_text() for code in codes_in(each)]
    written = {each.value for each in found if isinstance(each, ast.Constant)}
    assert written == set(TYPES["Problem"]["properties"]["code"]["x-extensible-enum"])


def test_a_browser_may_read_every_header_that_is_meant_for_it(settings):
    # A browser lets a script read Cache-Control anyway, and the other two tell it nothing new.
    unexposed = SCHEMA["components"]["headers"].keys() - set(settings.CORS_EXPOSE_HEADERS)
    assert unexposed == {"Cache-Control", "Allow", "WWW-Authenticate"}
    assert set(settings.CORS_EXPOSE_HEADERS) - SCHEMA["components"]["headers"].keys() == {"Date"}
