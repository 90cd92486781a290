"""Days and times in a league's requests. A bare day is one of the league's own."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from games.api.leagues.base import SeasonQuery
from games.models import League
from players.core.api.fields import Time
from players.core.problems import Invalid

DAY = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
#: Nothing is dated outside these, and times beyond them overflow in some time zones.
EARLIEST, LATEST = datetime(1800, 1, 1, tzinfo=UTC), datetime(3100, 1, 1, tzinfo=UTC)


class Day(serializers.DateField):
    def to_internal_value(self, value: Any) -> date:
        if type(value) is str and DAY.fullmatch(value):
            with suppress(ValueError):
                return date.fromisoformat(value)
        raise ValidationError("Give a day such as 2026-03-01.")


@extend_schema_field(
    {"anyOf": [{"type": "string", "format": kind} for kind in ("date-time", "date")]}
)
class TimeOrDay(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> datetime | date:
        kind = Day if type(data) is str and DAY.fullmatch(data) else Time
        return kind().to_internal_value(data)


class WindowQuery(SeasonQuery):
    since = TimeOrDay(required=False, help_text="At or after this time, or this day's start.")
    until = TimeOrDay(required=False, help_text="Before this time, or this day's start.")


def span_in(query: dict[str, Any], league: League) -> tuple[datetime | None, datetime | None]:
    since, until = (_moment(query.get(name), league) for name in ("since", "until"))
    if since and until and since >= until:
        raise Invalid.parameter("until", "Give a time after `since`. `until` is not included.")
    return since and _within_reason(since), until and _within_reason(until)


def _moment(value: datetime | date | None, league: League) -> datetime | None:
    if value is None or isinstance(value, datetime):
        return value
    return datetime.combine(value, time(), league.zone)


def _within_reason(moment: datetime) -> datetime:
    return min(max(moment, EARLIEST), LATEST).astimezone(UTC)
