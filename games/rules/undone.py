"""Dropping what was taken back. The log keeps it, and an `undone` event says which numbers."""

from collections.abc import Iterable
from typing import TypeVar

from games.rules.events import Event, Undone

T = TypeVar("T")


def without_undone(log: Iterable[tuple[int, Event]]) -> list[tuple[int, Event]]:
    """The numbered events that count: not those that were taken back, nor the taking back."""
    kept: list[tuple[int, Event]] = []
    for number, event in log:
        keep_or_take_back(kept, number, event, event)
    return kept


def keep_or_take_back(kept: list[tuple[int, T]], number: int, event: Event, item: T) -> None:
    """Add to `kept` the `item` that begins with this event, or drop what the event takes back."""
    if isinstance(event, Undone):
        while kept and kept[-1][0] >= event.first:
            kept.pop()
    else:
        kept.append((number, item))
