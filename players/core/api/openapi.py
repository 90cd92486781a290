"""Describing a route for the OpenAPI schema. Bodies are serializers; answers are structs."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar, get_args, get_origin

from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema

from players.core.api.fields import Body, Query
from players.core.api.pages import Page
from players.core.scopes import SCOPES_OF_ROUTE

F = TypeVar("F", bound=Callable[..., Any])

#: Every struct that a route answers with. The schema's components are made from them.
ANSWER_TYPES: list[type] = []
#: Components that no struct describes.
EXTRA_COMPONENTS: dict[str, dict[str, Any]] = {}


def reference(name: str) -> dict[str, Any]:
    return {"$ref": f"#/components/schemas/{name}"}


def schema_of(kind: Any) -> dict[str, Any]:
    """The schema of a struct, of a `Page` of them, or of the component with this name."""
    if isinstance(kind, str):
        return reference(kind)
    if get_origin(kind) is Page:
        schema_of(get_args(kind)[0])
        return reference(page_named(get_args(kind)[0].__name__))
    if kind not in ANSWER_TYPES:
        ANSWER_TYPES.append(kind)
    return reference(kind.__name__)


def page_named(component: str) -> str:
    """The name of the component for a page of this one."""
    EXTRA_COMPONENTS[f"{component}Page"] = {
        "type": "object",
        "description": Page.__doc__,
        "properties": {
            "results": {"type": "array", "items": reference(component)},
            "next": {"type": ["string", "null"]},
        },
        "required": ["results", "next"],
    }
    return f"{component}Page"


def documented(
    operation_id: str,
    *,
    answer: Any = None,
    status: int = 200,
    body: type[Body] | None = None,
    query: type[Query] | None = None,
    headers: Sequence[OpenApiParameter] = (),
    content: Mapping[Any, Any] | None = None,
    also: Mapping[Any, Any] | None = None,
    methods: Sequence[str] | None = None,
) -> Callable[[F], F]:
    """The view's docstring gives the summary and the description.

    The route refuses any parameter that `query` lacks. `content` describes a success that is not
    JSON, in place of `answer`.
    """
    success = content or {status: OpenApiResponse(answer and schema_of(answer), "Done.")}
    describe = extend_schema(
        operation_id=operation_id,
        request=body,
        parameters=[*([query] if query else []), *headers],
        responses={**success, **(also or {})},
        methods=methods,
    )

    def decorate(view: F) -> F:
        view.query = query or Query  # type: ignore[attr-defined]
        view.scopes = SCOPES_OF_ROUTE.get(operation_id, ())  # type: ignore[attr-defined]
        return describe(view)

    return decorate
