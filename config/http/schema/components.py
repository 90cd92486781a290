"""The components of the schema that come from structs, which are all answers."""

from copy import deepcopy
from datetime import datetime
from typing import Any

import msgspec

from config.http.schema.walking import Schema, descendants, schemas_within
from games.rules.events import Event
from players.core.api.openapi import ANSWER_TYPES, EXTRA_COMPONENTS

#: The log adds these to the fields of each event.
NUMBERED = {"number": {"type": "integer"}, "at": {"type": "string", "format": "date-time"}}
#: The narrator adds these to each event, and to each match.
TEXT = {
    "type": ["string", "null"],
    "description": "With `narrate`: what happened, in a sentence. Null if it needs no telling.",
}
PROMPT = {"type": "string", "description": "With `narrate`: who is to do what, in a sentence."}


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
                open_values(part, part.pop("enum"))
    components = result["components"].setdefault("schemas", {})
    assert not components.keys() & schemas.keys(), "A serializer and a struct share a name."
    result["components"]["schemas"] = deepcopy(components | schemas | EXTRA_COMPONENTS)
    return result


def open_values(schema: Schema, values: list[Any]) -> None:
    """List the values, but not as an `enum`: a generated client would refuse any later one."""
    if None in values:
        values = [each for each in values if each is not None]
        schema["type"] = [json_type(values[0]), "null"]
    listed = ", ".join(f"`{each}`" for each in values)
    told = f"{schema.get('description', '')} Known values: {listed}. Others may be added."
    schema.setdefault("type", json_type(values[0]))
    schema |= {"description": told.strip(), "x-extensible-enum": values}


def json_type(value: str | int) -> str:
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
