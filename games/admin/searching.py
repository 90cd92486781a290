"""Finding a row by words, or by its id or the start of it that the admin shows."""

import re
from collections.abc import Iterable
from uuid import UUID

from django.db.models import Q

from players.name_search import name_contains

MOST_WORDS = 8


def words_of(search: str) -> list[str]:
    return search.split()[:MOST_WORDS]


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
