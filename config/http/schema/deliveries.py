"""What a webhook is sent, as the `webhooks` of OpenAPI."""

from typing import Any

from config.http.schema.walking import Schema
from players.core.api.openapi import reference

#: By type: what it tells, and the fields of its `data`.
DELIVERIES: dict[str, tuple[str, dict[str, Schema]]] = {
    "match.moved": (
        "A match has new events, which come narrated",
        {"match": reference("Match"), "events": {"type": "array", "items": reference("Event")}},
    ),
    "league.changed": (
        "A league has changed",
        {"league": {"type": "string"}, "change": reference("LeagueChange")},
    ),
    "player.wanted": (
        "Something new waits for a player",
        {"player": reference("Player"), "item": reference("InboxItem")},
    ),
    "webhook.test": (
        "Its owner asked for a test",
        {"webhook": {"type": "string", "format": "uuid"}},
    ),
}
SIGNING = {
    "webhook-id": "The same in every attempt at one delivery.",
    "webhook-timestamp": "When this attempt was made, in seconds since 1970.",
    "webhook-signature": "As in Standard Webhooks 1.0. Check it before you read the body.",
}


def add_deliveries(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    schemas, result["webhooks"] = result["components"]["schemas"], {}
    for type, (summary, data) in DELIVERIES.items():
        name = type.title().replace(".", "")
        schemas[f"{name}Data"] = _object(data)
        schemas[f"{name}Message"] = _object(
            {
                "type": {"type": "string", "enum": [type]},
                "timestamp": {"type": "string", "format": "date-time"},
                "data": reference(f"{name}Data"),
            }
        )
        result["webhooks"][type] = {"post": _operation(name, summary)}
    return result


def _object(fields: dict[str, Schema]) -> Schema:
    return {"type": "object", "properties": fields, "required": list(fields)}


def _operation(name: str, summary: str) -> dict[str, Any]:
    header = {"in": "header", "required": True, "schema": {"type": "string"}}
    return {
        "operationId": f"on{name}",
        "summary": summary,
        "tags": ["deliveries"],
        "security": [],
        "parameters": [{"name": k, "description": v, **header} for k, v in SIGNING.items()],
        "requestBody": {
            "required": True,
            "content": {"application/json": {"schema": reference(f"{name}Message")}},
        },
        "responses": {
            "2XX": {"description": "It has arrived."},
            "410": {"description": "Turn this webhook off."},
            "default": {"description": "Try again later, or after `Retry-After`."},
        },
    }
