"""The OpenAPI schema, read as a list of operations and as a judge of answers."""

import json
from dataclasses import dataclass
from functools import cache

from jsonschema_rs import Draft202012Validator

from config.http.schema.views import rendered_schema


@dataclass(frozen=True)
class Operation:
    id: str
    method: str
    path: str
    described: dict

    def parameters(self, place):
        given = self.described.get("parameters", [])
        return {each["name"]: each["schema"] for each in given if each["in"] == place}

    @property
    def body(self):
        content = self.described.get("requestBody", {}).get("content")
        return content["application/json"]["schema"] if content else {"type": "object"}


@cache
def schema():
    return json.loads(rendered_schema("json"))


def operations():
    return [
        Operation(each["operationId"], method.upper(), path.rstrip("/"), each)
        for path, methods in schema()["paths"].items()
        for method, each in methods.items()
    ]


def resolved(part):
    name = part.get("$ref", "").rpartition("/")[2]
    return schema()["components"]["schemas"][name] if name else part


def faults(part, value):
    """Where a value departs from a part of the schema. A field or value not declared does."""
    return [
        (error.instance_path, error.message[:500])
        for error in _validator(json.dumps(part)).iter_errors(value)
    ]


@cache
def _validator(part):
    whole = {**json.loads(part), "components": _closed(schema()["components"])}
    return Draft202012Validator(whole, validate_formats=True)


def _closed(part):
    """With no room left for later versions: their fields, their values or their events."""
    if isinstance(part, list):
        return [_closed(each) for each in part]
    if not isinstance(part, dict):
        return part
    closing = {"additionalProperties": False} if "properties" in part else {}
    if "x-extensible-enum" in part:
        closing["enum"] = [*part["x-extensible-enum"], None]
    if "discriminator" in part:
        part = {"oneOf": [{"$ref": each} for each in part["discriminator"]["mapping"].values()]}
    return closing | {key: _closed(inner) for key, inner in part.items()}
