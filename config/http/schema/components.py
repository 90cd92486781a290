"""The components of the schema: the structs that routes answer with, and the codes of problems."""

from collections import defaultdict
from copy import deepcopy
from datetime import datetime
from typing import Any

import msgspec

from config.http.schema.walking import Schema, descendants, operations_of, schemas_within
from games.rules.events import Event
from games.rules.refusals import IllegalMove, Refusal
from players.core.api.openapi import ANSWER_TYPES, EXTRA_COMPONENTS
from players.core.problems import Problem

#: The log adds these to the fields of each event.
NUMBERED = {"number": {"type": "integer"}, "at": {"type": "string", "format": "date-time"}}
#: The narrator adds these to each event, and to each match.
TEXT = {
    "type": ["string", "null"],
    "description": "With `narrate`: what happened, in a sentence. Null if it needs no telling.",
}
PROMPT = {"type": "string", "description": "With `narrate`: who is to do what, in a sentence."}
#: These are answered without an exception of ours.
OF_THE_FRAMEWORK = {"method_not_allowed": 405, "unsupported_media_type": 415, "server_error": 500}


def add_structs(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    _, schemas = msgspec.json.schema_components(
        ANSWER_TYPES, ref_template="#/components/schemas/{name}"
    )
    for kind in descendants(msgspec.Struct):
        if schemas.get(kind.__name__, {}).get("properties", {}).keys() == _keys_of(kind):
            _complete(kind, schemas[kind.__name__])
    for schema in schemas.values():
        if "description" in schema:
            schema["description"] = _unwrapped(schema["description"])
        for part in schemas_within(schema):
            # A struct's tag has one value, which tells it from the others of its union.
            if "enum" in part and (len(part["enum"]) > 1 or not _is_tag(part, schema)):
                _open_values(part, part.pop("enum"))
    components = result["components"].setdefault("schemas", {})
    assert not components.keys() & schemas.keys(), "A serializer and a struct share a name."
    result["components"]["schemas"] = deepcopy(components | schemas | EXTRA_COMPONENTS)
    return result


def _open_values(schema: Schema, values: list[Any]) -> None:
    """List the values, but not as an `enum`: a generated client would refuse any later one."""
    if None in values:
        values = [each for each in values if each is not None]
        schema["type"] = [_json_type(values[0]), "null"]
    listed = ", ".join(f"`{each}`" for each in values)
    told = f"{schema.get('description', '')} Known values: {listed}. Others may be added."
    schema.setdefault("type", _json_type(values[0]))
    schema |= {"description": told.strip(), "x-extensible-enum": values}


def _json_type(value: str | int) -> str:
    return {str: "string", int: "integer", bool: "boolean"}[type(value)]


def _keys_of(kind: type[msgspec.Struct]) -> set[str | None]:
    """Structs in different modules may share a name, so a component is known by its fields too."""
    config = kind.__struct_config__
    return {*kind.__struct_encode_fields__, *([config.tag_field] if config.tag else [])} or {None}


def _is_tag(field: Schema, struct: Schema) -> bool:
    return field is struct.get("properties", {}).get("type")


def _complete(kind: type[msgspec.Struct], schema: Schema) -> None:
    _mark_times(kind, schema)
    if kind.__struct_config__.omit_defaults:
        for field in schema["properties"].values():
            field.pop("default", None)
    else:
        # An answer spells out every field, whether or not it has a default.
        schema["required"] = list(schema["properties"])
    if issubclass(kind, Event):
        schema["properties"] = {**NUMBERED, **schema["properties"], "text": TEXT}
        schema["required"] = [*NUMBERED, *schema["required"]]
    if "awaiting" in schema["properties"]:
        schema["properties"]["prompt"] = PROMPT


def _mark_times(kind: type[msgspec.Struct], schema: Schema) -> None:
    """msgspec gives a time no format unless it knows that it has a zone. All of ours have."""
    for field in msgspec.structs.fields(kind):
        if field.type in (datetime, datetime | None):
            described = schema["properties"][field.encode_name]
            described.get("anyOf", [described])[0]["format"] = "date-time"


def _unwrapped(docstring: str) -> str:
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in docstring.split("\n\n"))


def _status_by_code() -> dict[str, int]:
    problems = {kind.code: kind.status for kind in descendants(Problem) if hasattr(kind, "code")}
    refusals = {
        kind.code: 422 if issubclass(kind, IllegalMove) else 409
        for kind in descendants(Refusal)
        if hasattr(kind, "code")
    }
    return dict(sorted((problems | refusals | OF_THE_FRAMEWORK).items()))


def add_error_codes(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    codes, by_status = _status_by_code(), defaultdict(list)
    for code, status in codes.items():
        by_status[status].append(f"`{code}`")
    lines = [f"- {status}: {', '.join(each)}" for status, each in sorted(by_status.items())]
    result["components"]["schemas"]["Problem"]["properties"]["code"] |= {
        "description": "\n".join(["Known values, by status. Others may be added.", "", *lines]),
        "x-extensible-enum": list(codes),
    }
    return result


def plain_scalars(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    parameters = [each for o in operations_of(result) for each in o.get("parameters", [])]
    for schema in *result["components"]["schemas"].values(), *(p["schema"] for p in parameters):
        for part in schemas_within(schema):
            _simplify(part)
    return result


def _simplify(schema: Schema) -> None:
    schema.pop("x-spec-enum-id", None)
    if "enum" in schema:
        schema.setdefault("type", _json_type(schema["enum"][0]))
    choices = schema.get("anyOf", [])
    types = {str(each.get("type")) for each in choices}
    if {each.get("format") for each in choices} == {"date", "date-time"}:
        # As a union of two strings, this would become a class with nothing in it.
        del schema["anyOf"]
        told = f"{schema.get('description', '')} A date, or a time as in RFC 3339."
        examples = ["2026-03-01", "2026-03-01T20:30:00Z"]
        schema |= {"type": "string", "description": told.strip(), "examples": examples}
    elif types == {"string", "integer"} and len(choices) == 2:
        schema["oneOf"] = schema.pop("anyOf")
