"""What the places of a finished match can be."""

from collections.abc import Sequence
from typing import Any


def places_by(scores: Sequence[Any]) -> list[int]:
    """The lowest score is first. Equal ones share a place, and the next is skipped: 1, 2, 2, 4."""
    return [1 + sum(other < score for other in scores) for score in scores]


def places_fault(places: Sequence[int]) -> str | None:
    if places.count(1) != 1:
        return "A match has exactly one winner. Give one player place 1."
    if list(places) != places_by(places):
        return "Places run 1, 2, 3, and skip one after a shared place: 1, 2, 2, 4."
    return None
