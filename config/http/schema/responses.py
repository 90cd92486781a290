"""What the schema says of answers beyond their bodies: headers, and links to the next request."""

from typing import Any

from config.http.schema.walking import Schema, name_in, operations_of

HEADERS = {
    "Allow": "With a 405: the methods that this path takes.",
    "Cache-Control": "`no-store` where the answer holds a secret.",
    "Content-Disposition": "The name to save the download under.",
    "ETag": "Send it in `If-None-Match` to read only a change, or in a move's `If-Match`.",
    "Location": "The path of what was made, if it has one.",
    "Retry-After": "Seconds to wait: with a 429, a 503 or `request_in_progress`.",
    "WWW-Authenticate": "With a 401: `Bearer`.",
    "X-Request-Id": "Names this request in the server's log. Quote it when you report a fault.",
}
OF_REFUSALS = {"4XX": ["Allow", "Retry-After", "WWW-Authenticate"], "503": ["Retry-After"]}
IF_NONE_MATCH = {
    "name": "If-None-Match",
    "in": "header",
    "schema": {"type": "string"},
    "description": "The ETag of the copy that you have. 304 if it is still current.",
}

MATCH, LEAGUE = "/api/v1/matches/{id}", "/api/v1/leagues/{slug}"

#: After each operation, the moves or reads of the same match that usually come next.
NEXT = {
    "roll": ["keep", "getAdvice", "roll", "give", "crown", "react", "call", "undo"],
    "keep": ["roll", "finish"],
    **{move: ["roll"] for move in ("give", "crown", "react", "join", "start", "rematch")},
    **{end: ["getReview", "exportMatch", "listRounds", "rematch"] for end in ("finish", "leave")},
}


def add_headers(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    result["components"]["headers"] = {
        name: {
            "description": description,
            "schema": {"type": "integer" if name == "Retry-After" else "string"},
        }
        for name, description in HEADERS.items()
    }
    for operation in operations_of(result):
        for status, response in operation["responses"].items():
            names = OF_REFUSALS.get(status, [])
            if status < "400":
                names = _of_success(operation, status, result["components"]["schemas"])
            response["headers"] = response.get("headers", {}) | {
                name: {"$ref": f"#/components/headers/{name}"} for name in (*names, "X-Request-Id")
            }
        taken = {each["name"] for each in operation.get("parameters", [])}
        if "304" in operation["responses"] and "If-None-Match" not in taken:
            operation.setdefault("parameters", []).append(dict(IF_NONE_MATCH))
    return result


def _of_success(operation: dict[str, Any], status: str, schemas: dict[str, Schema]) -> list[str]:
    content = operation["responses"][status].get("content", {})
    body = schemas.get(name_in(content.get("application/json", {}).get("schema", {})), {})
    has = {
        "Cache-Control": True,
        "Content-Disposition": status == "200" and operation["operationId"].startswith("export"),
        "ETag": "304" in operation["responses"] or "awaiting" in body.get("properties", {}),
        "Location": status.startswith("20") and "201" in operation["responses"],
    }
    return [name for name in has if has[name]]


def add_links(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    routes = [(path, each) for path, item in result["paths"].items() for each in item.values()]
    responses = {each["operationId"]: each["responses"] for _, each in routes}

    def under(prefix: str) -> list[str]:
        return [each["operationId"] for path, each in routes if path.startswith(prefix)]

    def link(source: str, targets: list[str], name: str, pointer: str) -> None:
        success = responses[source].get("201") or responses[source]["200"]
        success["links"] = {
            target: {"operationId": target, "parameters": {name: f"$response.body#{pointer}"}}
            for target in targets
        }

    for source, targets in {"createMatch": under(MATCH), **NEXT}.items():
        link(source, targets, "id", "/id")
    link("createPlayer", ["getPlayer", "getStats"], "id", "/id")
    link("createToken", ["revokeToken"], "id", "/id")
    link("listGuests", ["getStats", "renamePlayer", "promoteGuest"], "id", "/results/0/id")
    link("listVariants", ["getVariant"], "slug", "/results/0/slug")
    link("listLeagues", under(LEAGUE), "slug", "/results/0/slug")
    link("createTournament", under("/api/v1/tournaments/{id}"), "id", "/id")
    link("createWebhook", under("/api/v1/players/me/webhooks/{id}"), "id", "/id")
    return result
