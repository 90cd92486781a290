"""What every game needs to tell a match: its players' names, and its pages."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Page
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.snapshots.snapshot import Snapshot


def names_of(snapshot: Snapshot) -> list[SafeString]:
    """By seat, each set apart so that a right-to-left name cannot reorder its sentence."""
    names = (seat.player.name if seat.player else "(open seat)" for seat in snapshot.seats)
    return [format_html("<bdi>{}</bdi>", name) for name in names]


def listed(names: Sequence[SafeString]) -> SafeString:
    if len(names) == 1:
        return names[0]
    return format_html("{} and {}", format_html_join(", ", "{}", zip(names[:-1])), names[-1])


def paged(page: Page[Any]) -> dict[str, Any]:
    return {"page": page, "page_numbers": list(page.paginator.get_elided_page_range(page.number))}
