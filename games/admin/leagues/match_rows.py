"""Matches as admin/leagues/matches.html lists them."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, QuerySet

from games.models import League, Match
from games.pages.tables import with_names, with_seats

#: An amended match is shown as that, and is restored only from its own page.
IS_REPLACED = Exists(Match.objects.filter(replaces=OuterRef("id")))


def first_of(league: League, matches: QuerySet[Match], most: int | None = None) -> list[Match]:
    """With what admin/leagues/matches.html shows of them."""
    found = with_seats(matches.annotate(is_replaced=IS_REPLACED))[:most]
    return with_names(found, league, inside=True)


def listing(league: League, matches: Iterable[Match]) -> list[Match]:
    found = league.matches.filter(id__in=[match.id for match in matches])
    return first_of(league, found.order_by("played_at"))
