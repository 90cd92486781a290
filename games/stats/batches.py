"""Walking any number of matches in flat memory, with no cursor left open between batches."""

from collections.abc import Iterator
from itertools import chain
from uuid import UUID

from django.db.models import Q, QuerySet

from games.models import Match
from players.core.api.paging import after

AT_A_TIME = 250


def ids_in_batches(matches: QuerySet[Match], *order: str) -> Iterator[list[UUID]]:
    """By the fields of `order`, none of which may be null, and then by id."""
    order = (*order, "id")
    keys, rest = matches.prefetch_related(None).order_by(*order).values_list(*order), Q()
    while batch := list(keys.filter(rest)[:AT_A_TIME]):
        yield [key[-1] for key in batch]
        if len(batch) < AT_A_TIME:
            return
        rest = after(order, batch[-1])


def oldest_first(matches: QuerySet[Match]) -> Iterator[UUID]:
    return chain.from_iterable(ids_in_batches(matches, "created_at"))
