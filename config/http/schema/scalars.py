"""Plain values in requests, written so that every generator makes something usable of them."""

from typing import Any

from config.http.schema.components import json_type
from config.http.schema.walking import Schema, operations_of, schemas_within


def plain_scalars(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    parameters = [each for o in operations_of(result) for each in o.get("parameters", [])]
    for schema in *result["components"]["schemas"].values(), *(p["schema"] for p in parameters):
        for part in schemas_within(schema):
            _simplify(part)
    return result


def _simplify(schema: Schema) -> None:
    schema.pop("x-spec-enum-id", None)
    if "enum" in schema:
        schema.setdefault("type", json_type(schema["enum"][0]))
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
