"""Unions of structs, written so that a generator makes a class for each member.

A generator merges the members of an `anyOf` into one class. It keeps those of a named `oneOf`
apart, but its client then tries each of them, and fails unless exactly one fits.
"""

import re
from copy import deepcopy
from typing import Any

from config.http.schema.walking import Schema, name_in, schemas_within
from players.core.api.openapi import reference

NULL = {"type": "null"}
TAG = "type"


def separate_unions(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    schemas = result["components"]["schemas"]
    unions: dict[str, list[str]] = {}
    for owner, schema in list(schemas.items()):
        if members := _members_of(schema, schemas):
            unions[owner] = members
        for field, described in schema.get("properties", {}).items():
            for part in schemas_within(described):
                if members := _members_of(part, schemas):
                    name = _name_for(members, owner, field)
                    assert name not in schemas, f"A union and a struct are both called {name}."
                    assert unions.setdefault(name, members) == members, f"Two unions are {name}."
                    _refer_to(name, part)
    for name, members in unions.items():
        tagged = all(_tag_of(schemas[each]) for each in members)
        union = _by_tag(name, members, schemas) if tagged else _by_fields(members, schemas)
        schemas.setdefault(name, {}).pop("anyOf", None)
        schemas[name] |= union
    result["components"]["schemas"] = dict(sorted(schemas.items()))
    return result


def _members_of(schema: Schema, schemas: dict[str, Schema]) -> list[str]:
    """Objects that require nothing, as in a request, cannot be told apart. They merge well."""
    names = [name_in(each) for each in schema.get("anyOf", []) if each != NULL]
    distinct = len(names) > 1 and all(schemas.get(each, {}).get("required") for each in names)
    return names if distinct else []


def _name_for(members: list[str], owner: str, field: str) -> str:
    """ThreesState and ThreeManState make AnyState. Other unions are named after their place."""
    endings = {re.findall("[A-Z][^A-Z]*", each)[-1] for each in members}
    if len(endings) == 1:
        return f"Any{endings.pop()}"
    return owner + field.removesuffix("s").title().replace("_", "")


def _refer_to(name: str, place: Schema) -> None:
    place.pop("discriminator", None)
    nullable = NULL in place.pop("anyOf")
    place |= {"anyOf": [reference(name), NULL]} if nullable else reference(name)


def _tag_of(schema: Schema) -> str:
    return str(schema["properties"].get(TAG, {}).get("enum", [""])[0])


def _by_tag(name: str, members: list[str], schemas: dict[str, Schema]) -> Schema:
    by_tag: dict[str, str] = {}
    for member in sorted(members, key=lambda each: len(schemas[each]["properties"])):
        plainest = by_tag.setdefault(_tag_of(schemas[member]), member)
        if plainest != member:
            _fold(schemas.pop(member), into=schemas[plainest])
    kept = [each for each in members if each in by_tag.values()]
    mapping = {_tag_of(schemas[each]): reference(each)["$ref"] for each in kept}
    schemas[f"Unknown{name}"] = _unknown([schemas[each] for each in kept], list(mapping))
    return {
        "oneOf": [reference(each) for each in (*kept, f"Unknown{name}")],
        "discriminator": {"propertyName": TAG, "mapping": mapping},
    }


def _fold(fuller: Schema, into: Schema) -> None:
    """One game adds fields to an event that both have. A tag can name only one class."""
    added = {k: v for k, v in fuller["properties"].items() if k not in into["properties"]}
    into["properties"] |= deepcopy(added)
    fields = ", ".join(f"`{each}`" for each in added)
    into["description"] += f"\n\nOne game adds {fields}. {fuller['description']}"


def _unknown(known: list[Schema], tags: list[str]) -> Schema:
    shared = {
        name: field
        for name, field in known[0]["properties"].items()
        if all(each["properties"].get(name) == field for each in known)
    }
    # Generated clients check a `pattern`, and take no notice of a `not`.
    other = {"type": "string", "pattern": f"^(?!(?:{'|'.join(map(re.escape, tags))})$).+$"}
    return {
        "type": "object",
        "description": f"One whose `{TAG}` was added after this schema was written. Pass over it.",
        "properties": deepcopy(shared) | {TAG: other},
        "required": [each for each in known[0]["required"] if each in shared or each == TAG],
    }


def _by_fields(members: list[str], schemas: dict[str, Schema]) -> Schema:
    """Some clients take the first member that fits, so the fullest goes first."""
    members = sorted(members, key=lambda each: -len(schemas[each]["required"]))
    for place, member in enumerate(members):
        schema = schemas[member]
        for field in schema["properties"].values():
            # A client would fill in the defaults, and then any object would fit.
            if "default" in field:
                field["x-default"] = field.pop("default")
        for fuller in members[:place]:
            if set(schema["required"]) < set(schemas[fuller]["required"]):
                _rule_out(schemas[fuller], schema)
    return {"oneOf": [reference(each) for each in members]}


def _rule_out(fuller: Schema, schema: Schema) -> None:
    """Declare a field of the fuller one with another type, which is a check that clients make."""
    name = next(each for each in fuller["required"] if each not in schema["properties"])
    kind = "integer" if fuller["properties"][name].get("type") == "boolean" else "boolean"
    told = f"Never sent. What has `{name}` is a {fuller['title']}."
    schema["properties"][name] = {"type": kind, "description": told}
