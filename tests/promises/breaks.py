"""What a newer OpenAPI schema takes away from a client that was written against an older one.

Run as a module, it rewrites docs/openapi.json from the code, unless that would break a promise
made by a release. The releases' own schemas, under frozen/, are never rewritten.
"""

import json
import sys
from pathlib import Path

COMMITTED = Path(__file__).parents[2] / "docs" / "openapi.json"
FROZEN = Path(__file__).parent / "frozen"
LOWER_BOUNDS = ("minimum", "minLength", "minItems")
UPPER_BOUNDS = ("maximum", "maxLength", "maxItems")
JSON_TYPES = {str: "string", int: "integer", bool: "boolean", type(None): "null"}


def breaks(old, new):
    return list(Comparison(old, new).of_schemas())


#: No route of 1.1 answered with these. CHANGELOG.md names the classes that took their place.
NEVER_SENT = {"ThreesTurnEnded", "ThreesRoundEnded"}


class Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new

    def of_schemas(self):
        gone = self.old["components"]["schemas"].keys() - self.new["components"]["schemas"]
        for name in gone - NEVER_SENT:
            yield f"the type {name} is gone"
        for path, operations in self.old["paths"].items():
            for method, old in operations.items():
                new = self.new["paths"].get(path, {}).get(method)
                found = self.of_operations(old, new) if new else ["it is gone"]
                yield from (f"{method.upper()} {path}: {each}" for each in found)

    def of_operations(self, old, new):
        if old["operationId"] != new["operationId"]:
            yield "its operationId changed"
        if any(way not in new.get("security", [{}]) for way in old.get("security", [{}])):
            yield "a way to be let in is gone"
        places = {(each["name"], each["in"]) for each in new.get("parameters", [])}
        for each in old.get("parameters", []):
            if (each["name"], each["in"]) not in places:
                yield f"{each['name']} is gone from the {each['in']}"
        yield from self.of_values(as_object(old), as_object(new), "request", sent=True)
        for status, response in old["responses"].items():
            if status not in new["responses"]:
                yield f"{status} is gone"
            headers = new["responses"].get(status, {}).get("headers", {})
            for name in response.get("headers", {}).keys() - headers:
                yield f"the header {name} of {status} is gone"
            for media, was in response.get("content", {}).items():
                now = new["responses"].get(status, {}).get("content", {}).get(media, {"schema": {}})
                yield from self.of_values(was["schema"], now["schema"], status, sent=False)

    def of_values(self, old, new, at, sent):
        """A client may send all that it could, and finds in an answer all that it did."""
        olds, news = alternatives(old, self.old), alternatives(new, self.new)
        if not sent and (added := types_of(news) - types_of(olds)):
            yield f"{at} may now be {', '.join(sorted(added))}"
        if defaults_of(old, olds) - defaults_of(new, news):
            yield f"the default of {at} changed"
        for was in olds:
            alike = [now for now in news if tag_of(was) and tag_of(now) == tag_of(was)]
            was = {**was, "required": promised_by(was, olds)}
            tries = [list(self.of_shapes(was, now, at, sent)) for now in alike or news]
            yield from min(tries, key=len)

    def of_shapes(self, old, new, at, sent):
        for word in ("type", "format", "pattern"):
            widened = sent and word != "type" and word not in new
            # An unknown event's pattern lists the known types, and so changes with each new one.
            unknown = not sent and all(
                str(each.get(word)).startswith("^(?!") for each in (old, new)
            )
            if word_of(old, word) != word_of(new, word) and not (widened or unknown):
                yield f"the {word} of {at} changed"
        if not keeps_values(values_of(old), values_of(new), sent):
            yield f"a value of {at} is gone"
        if sent and (
            any(new.get(w, -(2**64)) > old.get(w, -(2**64)) for w in LOWER_BOUNDS)
            or any(new.get(w, 2**64) < old.get(w, 2**64) for w in UPPER_BOUNDS)
        ):
            yield f"the range of {at} shrank"
        was, now = set(old.get("required", [])), set(new.get("required", []))
        for name in now - was if sent else was - now:
            yield f"{at}.{name} is now {'required' if sent else 'optional'}"
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self.of_values(field, new["properties"][name], f"{at}.{name}", sent)
            else:
                yield f"{at}.{name} is gone"
        for word in ("items", "additionalProperties"):
            if isinstance(old.get(word), dict):
                yield from self.of_values(old[word], new.get(word) or {}, f"{at}[]", sent)


def as_object(operation):
    """An operation's parameters and body, as the fields of one value."""
    parts = {each["name"]: each for each in operation.get("parameters", [])}
    if body := operation.get("requestBody"):
        parts["body"] = {**body, **body["content"]["application/json"]}
    return {
        # A parameter that may now be repeated can still be sent once.
        "properties": {name: p["schema"].get("items", p["schema"]) for name, p in parts.items()},
        "required": [name for name, part in parts.items() if part.get("required")],
    }


def alternatives(value, schema):
    if "$ref" in value:
        return alternatives(schema["components"]["schemas"][value["$ref"].split("/")[-1]], schema)
    if choices := value.get("anyOf") or value.get("oneOf") or value.get("allOf"):
        return [each for choice in choices for each in alternatives(choice, schema)]
    if isinstance(value.get("type"), list):
        return [{**value, "type": each} for each in value["type"]]
    return [value]


def types_of(choices):
    return {word_of(each, "type") or "anything" for each in choices}


def word_of(shape, word):
    """An enum need not state its type, and must once it is opened."""
    if word == "type" and word not in shape and (values := values_of(shape)):
        return JSON_TYPES.get(type(values[0]))
    return shape.get(word)


def values_of(shape):
    """None if it may be any value of its type."""
    if "const" in shape:
        return [shape["const"]]
    return shape.get("enum") or shape.get("x-extensible-enum")


def tag_of(shape):
    """An event's type, so that a loss is told of the event that has it."""
    return values_of(shape.get("properties", {}).get("type", {}))


def promised_by(shape, choices):
    """Where events share a type, a client could count only on the fields that they all have."""
    alike = [each for each in choices if tag_of(shape) and tag_of(each) == tag_of(shape)]
    return [name for name in shape.get("required", []) if all(name in a["required"] for a in alike)]


def keeps_values(old, new, sent):
    """An enum may gain values, or be opened to any. What was open to a sender stays open."""
    if new is None:
        return True
    return not sent if old is None else all(value in new for value in old)


def defaults_of(value, choices):
    words = ("default", "x-default")
    return {json.dumps(each[word]) for each in (value, *choices) for word in words if word in each}


def broken_promises(schema):
    """Against every release's schema."""
    return [
        f"{frozen.parent.name}: {each}"
        for frozen in sorted(FROZEN.glob("*/schema.json"))
        for each in breaks(json.loads(frozen.read_text()), schema)
    ]


def current_schema():
    from config.http.schema.views import rendered_schema

    return json.loads(rendered_schema("json"))


if __name__ == "__main__":
    import django

    django.setup()
    if found := broken_promises(current_schema()):
        sys.exit("\n".join(["This would break clients:", *found]))
    COMMITTED.write_text(json.dumps(current_schema(), indent=1, ensure_ascii=False) + "\n")
