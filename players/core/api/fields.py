"""Serializers that take only what was asked for: no "3" for 3, and no unknown fields."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import cache
from typing import Any
from uuid import UUID

from django.http import QueryDict
from django.utils.dateparse import parse_datetime
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.settings import api_settings

from players.core.problems import FieldError, Invalid, pointer_to
from players.names import LONGEST_NAME, is_plain_text, name_fault

UUID_PATTERN = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
MOST_ERRORS = 20


class Whole(serializers.IntegerField):
    def to_internal_value(self, data: Any) -> int:
        if type(data) is not int:
            raise ValidationError("Give a whole number.")
        return data


class Flag(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        if type(data) is not bool:
            raise ValidationError("Give true or false.")
        return data


class Text(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        if type(data) is not str:
            raise ValidationError("Give a string.")
        text = super().to_internal_value(data)
        if not is_plain_text(text):
            raise ValidationError("Leave out control characters and line breaks.")
        return text


class Name(Text):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=LONGEST_NAME, **options)

    def to_internal_value(self, data: Any) -> str:
        name = super().to_internal_value(data)
        if fault := name_fault(name):
            raise ValidationError(fault)
        return name


class Slug(serializers.SlugField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=50, **options)


class Id(serializers.UUIDField):
    def to_internal_value(self, data: Any) -> UUID:
        if type(data) is not str or not UUID_PATTERN.fullmatch(data):
            raise ValidationError("Give a UUID.")
        return UUID(data)


class Time(serializers.DateTimeField):
    """RFC 3339. A bare date is its midnight, and a time with no offset is in UTC."""

    def to_internal_value(self, value: Any) -> datetime:
        try:
            # In a query, the + of an offset arrives as a space unless it was escaped.
            time = parse_datetime(re.sub(r"(?<=:\d\d)(\.\d+)? (?=\d\d:\d\d$)", r"\1+", value))
            if time is not None:
                return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)
        except (TypeError, ValueError, OverflowError):
            pass
        raise ValidationError("Give a time such as 2026-03-01T19:30:00Z.")


class Day(serializers.DateField):
    def to_internal_value(self, value: Any) -> date:
        if type(value) is str and re.fullmatch(r"\d{4}-\d\d-\d\d", value, re.ASCII):
            with suppress(ValueError):
                return date.fromisoformat(value)
        raise ValidationError("Give a day such as 2026-03-01.")


@extend_schema_field(
    {"anyOf": [{"type": "string", "format": kind} for kind in ("date-time", "date")]}
)
class TimeOrDay(serializers.Field[Any, Any, Any, Any]):
    """A bare day stays a day, since whose clock it is by is not known here."""

    def to_internal_value(self, data: Any) -> datetime | date:
        with suppress(TypeError, ValueError):
            return date.fromisoformat(data)
        with suppress(ValidationError):
            return Time().to_internal_value(data)
        raise ValidationError("Give a day or a time, such as 2026-03-01 or 2026-03-01T19:30:00Z.")


class Body(serializers.Serializer[Any]):
    """A JSON object with no fields but those declared, and no list longer than declared."""

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, dict):
            raise ValidationError({api_settings.NON_FIELD_ERRORS_KEY: ["Give a JSON object."]})
        if unknown := [name for name in data if name not in self.fields]:
            known = f"Use only {', '.join(self.fields)}." if self.fields else "Send none."
            refusal = [f"No such field. {known}"]
            raise ValidationError(dict.fromkeys(unknown[:MOST_ERRORS], refusal))
        for name, value in data.items():
            _check_lengths(name, self.fields[name], value)
        return super().to_internal_value(data)


def _check_lengths(key: str | int, field: Any, value: Any) -> None:
    """DRF would validate all of a list's items before it counted them."""
    if type(value) is list and isinstance(field, serializers.ListField):
        try:
            if field.max_length is not None and len(value) > field.max_length:
                field.fail("max_length", max_length=field.max_length)
            for index, item in enumerate(value):
                _check_lengths(index, field.child, item)
        except ValidationError as error:
            raise ValidationError({key: error.detail}) from None  # type: ignore[arg-type]


class Query(serializers.Serializer[Any]):
    """The parameters of a query string. Only a `ListField` may be repeated."""


def parameters(kind: type[Query], sent: QueryDict) -> dict[str, Any]:
    given = {
        name: sent.getlist(name) if isinstance(field, serializers.ListField) else sent[name]
        for name, field in _instance(kind).fields.items()
        if name in sent
    }
    return validated(kind, given)


def check_parameters(sent: QueryDict, *kinds: type[Query]) -> None:
    """Refuse what would otherwise be passed over in silence.

    `_` starts a cache-buster's name, and a client may add `narrate` to every request.
    """
    taken = _parameters_of(kinds)
    for name, values in sent.lists():
        if name.startswith("_") or (name == "narrate" and name not in taken):
            continue
        if name not in taken:
            known = f"Use only {', '.join(taken)}." if taken else "This route takes none."
            raise Invalid.parameter(name, f"No such parameter. {known}")
        if len(values) > 1 and not isinstance(taken[name], serializers.ListField):
            raise Invalid.parameter(name, "Give this parameter only once.")


@cache
def _parameters_of(kinds: tuple[type[Query], ...]) -> dict[str, Any]:
    return {name: field for kind in kinds for name, field in _instance(kind).fields.items()}


def validated(kind: type[Body | Query], data: Any) -> dict[str, Any]:
    try:
        return dict(_instance(kind).run_validation(data))
    except ValidationError as error:
        raise invalid(error, in_query=issubclass(kind, Query)) from None


def invalid(error: ValidationError, in_query: bool = False) -> Invalid:
    found = list(_flattened(error.detail, ()))[:MOST_ERRORS]
    if in_query:
        return Invalid(*(FieldError(pointer_to(at[:1]), detail, at[0]) for at, detail in found))
    return Invalid(*(FieldError(pointer_to(at), detail) for at, detail in found))


@cache
def _instance(kind: type[Body | Query]) -> Body | Query:
    # Building a serializer's fields costs more than using them, and validation keeps no state.
    return kind()


def _flattened(detail: Any, path: tuple[Any, ...]) -> Iterator[tuple[tuple[Any, ...], str]]:
    if isinstance(detail, Mapping):
        for key, inner in detail.items():
            here = path if key == api_settings.NON_FIELD_ERRORS_KEY else (*path, key)
            yield from _flattened(inner, here)
    elif isinstance(detail, list):
        for inner in detail:
            yield from _flattened(inner, path)
    else:
        yield path, str(detail)
