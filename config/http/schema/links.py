"""OpenAPI links: which request can follow which answer, and with what from it."""

from typing import Any

MATCH, LEAGUE = "/api/v1/matches/{id}", "/api/v1/leagues/{slug}"

#: After each operation, the moves or reads of the same match that usually come next.
NEXT = {
    "roll": ["keep", "getAdvice", "roll", "give", "crown", "react", "call", "undo"],
    "keep": ["roll", "finish"],
    **{move: ["roll"] for move in ("give", "crown", "react", "join", "start", "rematch")},
    **{end: ["getReview", "exportMatch", "listRounds", "rematch"] for end in ("finish", "leave")},
}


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
