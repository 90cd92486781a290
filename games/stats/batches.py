"""Walking any number of rows in flat memory, with no cursor left open between batches."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar
from uuid import UUID

from django.db.models import Model, Q, QuerySet

from games.models import Match
from players.core.api.pages import after
from players.core.db.retries import give_back_the_connection
from players.core.pauses import with_pauses

T = TypeVar("T")
M = TypeVar("M", bound=Model)

#: Ids are read this many at a time, and handed on in smaller batches.
AT_A_TIME, IN_A_BATCH = 1000, 250
#: Making model instances cannot be paused, so they come in smaller batches.
INSTANCES_AT_A_TIME = 80


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    """As `itertools.batched`, which Python 3.11 lacks."""
    rest = iter(items)
    return iter(lambda: list(islice(rest, size)), [])


def ids_in_batches(matches: QuerySet[Match], *order: str) -> Iterator[list[UUID]]:
    """By the fields of `order`, none of which may be null or change, and then by id."""
    keys, rest = (*order, "id"), Q()
    ids = matches.prefetch_related(None).order_by(*keys).values_list("id", flat=True)
    while batch := list(ids.filter(rest)[:AT_A_TIME]):
        yield from batched(batch, IN_A_BATCH)
        if len(batch) < AT_A_TIME:
            return
        rest = after(keys, Match.objects.values_list(*keys).get(id=batch[-1]))


def oldest_first(matches: QuerySet[Match]) -> Iterator[UUID]:
    return chain.from_iterable(ids_in_batches(matches, "created_at"))


def each_by_id(rows: QuerySet[M]) -> Iterator[M]:
    """With pauses, for work on each that adds up to a long time."""
    return with_pauses(_each_by_id(rows.order_by("pk")))


def _each_by_id(rows: QuerySet[M]) -> Iterator[M]:
    rest = rows
    while batch := list(rest[:INSTANCES_AT_A_TIME]):
        give_back_the_connection()
        yield from batch
        if len(batch) < INSTANCES_AT_A_TIME:
            return
        rest = rows.filter(pk__gt=batch[-1].pk)
