"""A list that is too long is refused before any of its items is looked at."""

import pytest

from config.http.schema.walking import descendants, schemas_within
from players.core.api.fields import Body, validated
from players.core.problems import Invalid
from tests.fuzz.contract import schema
from tests.support.api import pointers


def lists_in_bodies():
    """Each list's body, name and limit."""
    components = schema()["components"]["schemas"]
    return [
        (kind, name, described)
        for kind in descendants(Body)
        for name, described in components.get(kind.__name__, {}).get("properties", {}).items()
        if described.get("type") == "array"
    ]


def test_every_list_has_a_limit_that_is_checked_first():
    found = lists_in_bodies()
    assert {"seats", "tables", "positions"} < {name for _, name, _ in found}
    for kind, name, described in found:
        arrays = [each for each in schemas_within(described) if each.get("type") == "array"]
        for depth, array in enumerate(arrays):
            value = [None] * (array["maxItems"] + 1)
            with pytest.raises(Invalid) as refusal:
                validated(kind, {name: [value] if depth else value})
            (error,) = refusal.value.errors
            assert error.pointer == f"#/{name}" + "/0" * depth
            assert f"no more than {array['maxItems']}" in error.detail


def test_thousands_of_empty_seats_are_one_error(ada):
    response = ada.post("/matches", {"variant": "threes", "seats": [{}] * 10_000})
    assert pointers(response) == ["#/seats"]
