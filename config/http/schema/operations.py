"""What every operation of the schema has in common."""

from copy import deepcopy
from typing import Any

from django.http import HttpRequest
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from config.http.problems import Problem
from config.http.schema.examples import EXAMPLES
from players.api.idempotent import KEY_PATTERN
from players.core.api.fields import Body, Query
from players.core.api.openapi import schema_of
from players.core.scopes import SCOPES

PROBLEM = {"application/problem+json": {"schema": schema_of(Problem)}}
IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    {"type": "string", "pattern": KEY_PATTERN},
    OpenApiParameter.HEADER,
    description="A repeat with the same key gets the first success again, for at least 24 hours.",
)
IN_PATH = {
    **{name: {"type": "string", "format": "uuid"} for name in ("id", "player", "delivery")},
    "slug": {"type": "string", "pattern": "^[-a-z0-9_]+$"},
}
#: No one field of their bodies is required, but an empty body is refused.
NEED_A_BODY = {"createMatch"}


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "players.api.authentication.BearerToken"
    name = ["token", "oauth"]

    def get_security_definition(self, auto_schema: AutoSchema) -> list[dict[str, Any]]:
        flow = {"authorizationUrl": "/oauth/authorize", "tokenUrl": "/oauth/token"}
        return [
            {"type": "http", "scheme": "bearer"},
            {
                "type": "oauth2",
                "description": "A limited token. PKCE is required, and `client_id` is any name.",
                "flows": {"authorizationCode": {**flow, "scopes": SCOPES}},
            },
        ]

    def get_security_requirement(self, auto_schema: AutoSchema) -> list[dict[str, list[Any]]]:
        view: Any = auto_schema.view
        scopes = getattr(view, view.action).scopes
        return [{"token": []}, *({"oauth": [scope]} for scope in scopes)]


class Operation(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation is not None:
            summary, _, description = operation.pop("description").partition("\n")
            operation["summary"] = summary
            if description:
                operation["description"] = description.strip()
            if operation["operationId"] in NEED_A_BODY:
                operation["requestBody"]["required"] = True
            if examples := EXAMPLES.get(operation["operationId"]):
                operation["requestBody"]["content"]["application/json"]["examples"] = {
                    title: {"value": body} for title, body in examples.items()
                }
            _lines_as_a_file(operation["responses"].get("200", {}).get("content", {}))
            operation["responses"] |= {
                "4XX": {"description": "Refused, and nothing has changed.", "content": PROBLEM},
                "500": {"description": "The fault is the server's.", "content": PROBLEM},
                "503": {"description": "Try again after `Retry-After`.", "content": PROBLEM},
            }
        return operation

    def get_auth(self) -> list[dict[str, Any]]:
        return [*filter(None, super().get_auth()), *([{}] if self._is_public() else [])]

    def get_override_parameters(self) -> list[Any]:
        parameters: list[Any] = [
            OpenApiParameter(name, schema, OpenApiParameter.PATH)
            for name, schema in IN_PATH.items()
            if f"{{{name}}}" in self.path
        ]
        if (shared := getattr(self.view, "shared_query", Query)) is not Query:
            parameters.append(shared)
        keyed = self.method == "POST" and not self._is_public()
        return [*parameters, IDEMPOTENCY_KEY] if keyed else parameters

    def _is_public(self) -> bool:
        stranger = Request(HttpRequest())
        return all(each.has_permission(stranger, self.view) for each in self.view.get_permissions())

    def _is_list_view(self, serializer: Any = None) -> bool:
        return False

    def _map_basic_serializer(self, serializer: Any, direction: Any) -> Any:
        schema = super()._map_basic_serializer(serializer, direction)  # type: ignore[no-untyped-call]
        if not isinstance(serializer, Body):
            return schema
        return {**schema, "additionalProperties": False}


def _lines_as_a_file(content: dict[str, Any]) -> None:
    """A generated client would read JSON Lines as one object, or not know the media type."""
    if lines := content.get("application/x-ndjson"):
        file = {"schema": {"type": "string", "format": "binary"}}
        lines |= {"x-item-schema": lines["schema"], **file}
        content["application/octet-stream"] = deepcopy(file)


def without_final_slashes(endpoints: list[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    """Both spellings of a path work; the schema gives the plain one."""
    return [(path.rstrip("/"), *rest) for path, *rest in endpoints]
