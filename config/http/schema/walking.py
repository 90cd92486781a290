"""Finding one's way about an OpenAPI document."""

from collections.abc import Iterator
from typing import Any, TypeVar

T = TypeVar("T")
Schema = dict[str, Any]


def schemas_within(schema: Schema) -> Iterator[Schema]:
    """The schema, then those inside it. One may be changed before its own parts are visited."""
    yield schema
    inner = [*schema.get("properties", {}).values(), *schema.get("prefixItems", [])]
    inner += [*schema.get("anyOf", []), *schema.get("oneOf", []), *schema.get("allOf", [])]
    for each in (*inner, schema.get("items"), schema.get("additionalProperties")):
        if isinstance(each, dict):
            yield from schemas_within(each)


def operations_of(document: dict[str, Any]) -> list[dict[str, Any]]:
    return [each for item in document["paths"].values() for each in item.values()]


def name_in(reference: Schema) -> str:
    return str(reference.get("$ref", "")).rpartition("/")[2]


def descendants(kind: type[T]) -> Iterator[type[T]]:
    for child in kind.__subclasses__():
        yield child
        yield from descendants(child)
