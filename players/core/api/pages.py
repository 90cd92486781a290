"""Lists, paged by a cursor that names the last row seen."""

import base64
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Annotated, Any, Generic, TypeVar
from uuid import UUID

import msgspec
from django.db import models
from django.db.models import Q, QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from players.core.api.fields import Query
from players.core.problems import Invalid

T = TypeVar("T")
M = TypeVar("M", bound=models.Model)

LARGEST_PAGE = 200
Count = Annotated[int, msgspec.Meta(ge=0, le=2**31 - 1)]
KEY_TYPES: dict[type, Any] = {
    models.DateTimeField: Annotated[datetime, msgspec.Meta(tz=True)],
    models.UUIDField: UUID,
    models.IntegerField: Count,
    models.CharField: Annotated[str, msgspec.Meta(pattern=r"^[^\x00]*\Z")],
}


class Page(msgspec.Struct, Generic[T], frozen=True):
    """Part of a list. `next` is the URL of the rest, or null at the end."""

    results: Sequence[T]
    next: str | None


class PageQuery(Query):
    limit = serializers.IntegerField(
        min_value=1, default=50, help_text=f"More than {LARGEST_PAGE} counts as {LARGEST_PAGE}."
    )
    cursor = serializers.CharField(required=False, max_length=512, help_text="From `next`.")


def page_of(
    request: Request,
    query: dict[str, Any],
    rows: QuerySet[M],
    order: tuple[str, ...],
    render: Callable[[list[M]], Sequence[T]],
) -> Page[T]:
    """A page of `rows`. The fields of `order` are the model's own, and together unique."""
    names = [name.lstrip("-") for name in order]
    if "cursor" in query:
        kinds = [_key_type(rows.model._meta.get_field(name)) for name in names]
        rows = rows.filter(after(order, read_cursor(query["cursor"], kinds)))
    limit = min(query["limit"], LARGEST_PAGE)
    found = list(rows.order_by(*order)[: limit + 1])
    if len(found) <= limit:
        return Page(render(found), None)
    last = [getattr(found[limit - 1], name) for name in names]
    return Page(render(found[:limit]), _link(request, last))


def page_of_list(request: Request, query: dict[str, Any], rows: Sequence[T]) -> Page[T]:
    """A page of a list that was worked out whole, such as standings."""
    start = read_cursor(query["cursor"], [Count])[0] if "cursor" in query else 0
    end = start + min(query["limit"], LARGEST_PAGE)
    return Page(rows[start:end], _link(request, [end]) if end < len(rows) else None)


def read_cursor(cursor: str, kinds: Sequence[Any]) -> list[Any]:
    try:
        text = base64.b64decode(cursor + "=" * (-len(cursor) % 4), b"-_", validate=True)
        keys = msgspec.json.decode(text, type=tuple[*kinds])  # type: ignore[valid-type]
        return [key.astimezone(UTC) if isinstance(key, datetime) else key for key in keys]
    except (ValueError, OverflowError, msgspec.DecodeError):
        raise Invalid.parameter("cursor", "Follow the `next` link of a page as it is.") from None


def _link(request: Request, keys: list[Any]) -> str:
    cursor = base64.urlsafe_b64encode(msgspec.json.encode(keys)).rstrip(b"=").decode()
    return replace_query_param(request.build_absolute_uri(), "cursor", cursor)


def _key_type(field: Any) -> Any:
    return next(kind for base, kind in KEY_TYPES.items() if isinstance(field, base))


def after(order: tuple[str, ...], keys: Sequence[Any]) -> Q:
    """The rows that follow the one with these keys."""
    name, beyond = order[0].lstrip("-"), "lt" if order[0].startswith("-") else "gt"
    if len(order) == 1:
        return Q(**{f"{name}__{beyond}": keys[0]})
    # The first condition repeats the second, in a form that an index can start from.
    return Q(**{f"{name}__{beyond}e": keys[0]}) & (
        Q(**{f"{name}__{beyond}": keys[0]}) | after(order[1:], keys[1:])
    )
