"""What every game needs to tell a match: its players' names, and its pages."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Page
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.admin.member_names import Names, set_apart
from games.matches.snapshots import Snapshot
from games.narration.cast import Cast


def cast_of(snapshot: Snapshot) -> Cast:
    """An organiser sees the league's own names, even those that the league does not publish."""
    league_id = snapshot.match.league_id
    names = Names(league_id)
    return Cast([names.of_player(league_id, seat.player) for seat in snapshot.seats])


def names_of(snapshot: Snapshot) -> list[SafeString]:
    """By seat, and in a league's match as that league calls them."""
    league_id = snapshot.match.league_id
    names = Names(league_id)
    return [set_apart(names.of_player(league_id, seat.player)) for seat in snapshot.seats]


def listed(names: Sequence[SafeString]) -> SafeString:
    if len(names) == 1:
        return names[0]
    return format_html("{} and {}", format_html_join(", ", "{}", zip(names[:-1])), names[-1])


def paged(page: Page[Any]) -> dict[str, Any]:
    return {"page": page, "page_numbers": list(page.paginator.get_elided_page_range(page.number))}
