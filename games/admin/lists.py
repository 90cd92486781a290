"""What the admin's lists share: pages that are never counted to the end, and search."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any
from uuid import UUID

from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet

from players.name_search import MOST_WORDS, name_contains

PAGES_AHEAD = 4
LAST_PAGE = 100_000


class AtLeast(int):
    """A count that was cut short. Wherever a page prints it, it says so."""

    def __str__(self) -> str:
        return f"{int(self)}+"


class CappedPaginator(Paginator[Any]):
    """Counts only a few pages past the one asked for, so that a long table costs no more."""

    def __init__(self, rows: QuerySet[Any], per_page: int, asked_for: str) -> None:
        super().__init__(rows, per_page)
        page = int(asked_for) if asked_for.isdecimal() and len(asked_for) < 10 else 1
        self.rows, self.cap = rows, (min(page, LAST_PAGE) + PAGES_AHEAD) * per_page

    @cached_property
    def count(self) -> int:
        found = self.rows.values("pk")[: self.cap + 1].count()
        return AtLeast(self.cap) if found > self.cap else found


def paged(page: Page[Any]) -> dict[str, Any]:
    """For a row of numbered links."""
    return {"page": page, "page_numbers": list(page.paginator.get_elided_page_range(page.number))}


def words_of(search: str) -> list[str]:
    """Without brackets, which a label puts round a member's reference."""
    return re.sub("[()]", " ", search).split()[:MOST_WORDS]


def in_any_of(fields: Iterable[str], word: str) -> Q:
    """Whatever its case, its accents and its kind of apostrophe."""
    found = Q()
    for field in fields:
        found |= name_contains(field, word)
    return found


def with_id_like(term: str, field: str = "id") -> Q:
    """An empty condition if the term cannot be an id."""
    digits = term.replace("-", "")
    if not re.fullmatch("[0-9a-fA-F]{8,32}", digits):
        return Q()
    return Q(**{f"{field}__range": (UUID(digits.ljust(32, "0")), UUID(digits.ljust(32, "f")))})
