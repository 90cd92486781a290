"""The components of the schema that come from structs."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

import msgspec

from games.rules.events import Event
from players.core.api.documenting import ANSWER_TYPES, EXTRA_COMPONENTS

#: The log adds these to the fields of each event.
NUMBERED = {"number": {"type": "integer"}, "at": {"type": "string", "format": "date-time"}}


def add_structs(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    _, schemas = msgspec.json.schema_components(
        ANSWER_TYPES, ref_template="#/components/schemas/{name}"
    )
    structs = list(_descendants(msgspec.Struct))
    events = {kind.__name__ for kind in structs if issubclass(kind, Event)}
    sparse = {kind.__name__ for kind in structs if kind.__struct_config__.omit_defaults}
    for kind in structs:
        if kind.__name__ in schemas:
            _mark_times(kind, schemas[kind.__name__])
    for name, schema in schemas.items():
        if name in events:
            schema["properties"] = {**NUMBERED, **schema["properties"]}
            schema["required"] = [*NUMBERED, *schema["required"]]
        if name in sparse:
            for field in schema["properties"].values():
                field.pop("default", None)
        elif "properties" in schema:
            # An answer spells out every field, whether or not it has a default.
            schema["required"] = list(schema["properties"])
        if "description" in schema:
            schema["description"] = _unwrapped(schema["description"])
    components = result["components"].setdefault("schemas", {})
    assert not components.keys() & schemas.keys(), "A serializer and a struct share a name."
    result["components"]["schemas"] = dict(
        sorted((components | schemas | EXTRA_COMPONENTS).items())
    )
    return result


def _mark_times(kind: type[msgspec.Struct], schema: dict[str, Any]) -> None:
    """msgspec gives a time no format unless it knows that it has a zone. All of ours have."""
    for field in msgspec.structs.fields(kind):
        described = schema.get("properties", {}).get(field.encode_name)
        if described and field.type in (datetime, datetime | None):
            described.get("anyOf", [described])[0]["format"] = "date-time"


def _descendants(kind: type[msgspec.Struct]) -> Iterator[type[msgspec.Struct]]:
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)


def _unwrapped(docstring: str) -> str:
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in docstring.split("\n\n"))
