"""Matches as admin/leagues/matches.html lists them."""

from collections.abc import Iterable

from django.db.models import F, QuerySet
from django.utils.text import get_text_list

from games.admin.member_names import Names
from games.models import League, Match
from games.pages.tables import with_seats
from players.names import isolated

SHOWN = (
    *("league", "game", "variant", "status", "ranked", "unranked_reason", "voided"),
    *("created_at", "played_at", "moved_at", "finished_at"),
)


def first_of(league: League, matches: QuerySet[Match], most: int | None = None) -> list[Match]:
    """An amended match is shown as that, and is restored only from its own page."""
    shown = matches.only(*SHOWN).annotate(is_replaced=F("replaced_by"))
    return with_seats(shown[:most], league, is_member=True)


def listing(league: League, matches: Iterable[Match]) -> list[Match]:
    found = league.matches.filter(id__in=[match.id for match in matches])
    return first_of(league, found.order_by("played_at"))


def in_words(league: League, match: Match) -> str:
    """Such as "The match of Ada and Bo on 5 March 2024". Its id means nothing to an organiser."""
    seats, labels = match.seats.exclude(player=None).select_related("player"), Names(league.id)
    names = [
        isolated(labels.of_player(league.id, seat.player)) for seat in seats.order_by("number")
    ]
    who = get_text_list([*names], "and") or "nobody"
    day = (match.played_at or match.created_at).astimezone(league.zone)
    return f"The match of {who} on {day.day} {day:%B %Y}"
