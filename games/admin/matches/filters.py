"""Narrowing the list of matches, in ways that an index can serve."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.admin.leagues.screen import league_in_view
from games.admin.lists import with_id_like, words_of
from games.admin.member_names import name_of
from games.leagues.members.names import seats_named
from games.models import League, Match, Membership, Seat, Variant
from players.name_search import name_contains

#: By label, how many days back each reaches.
PERIODS = {"Today": 0, "Past 7 days": 6, "Past 30 days": 29}


def with_players(
    matches: QuerySet[Match], search: str, leagues: QuerySet[League]
) -> QuerySet[Match]:
    """Those in which each word is part of some player's name, their own or one of these leagues'.

    An id finds a match or a player.
    """
    for word in words_of(search):
        found = Seat.objects.filter(name_contains("player__name", word)).values("match")
        found = found.union(seats_named(word, leagues).values("match"))
        if by_id := with_id_like(word):
            of_player = Seat.objects.filter(with_id_like(word, "player__id")).values("match")
            found = found.union(of_player, Match.objects.filter(by_id).values("id"))
        matches = matches.filter(id__in=found)
    return matches


class PlayerFilter(admin.SimpleListFilter):
    """One player's matches, and no namesake's. It is reached by a link, and shows only then."""

    title = parameter_name = "player"

    def has_output(self) -> bool:
        return bool(self.value())

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        member = member_in_view(request)
        return [(self.value() or "", name_of(member) if member else "One player")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if (player_id := _player_asked_for(request)) is None:
            raise IncorrectLookupParameters("That is no player's id.")
        return queryset.filter(id__in=Seat.objects.filter(player=player_id).values("match"))


def member_in_view(request: HttpRequest) -> Membership | None:
    if (player_id := _player_asked_for(request)) and (league := league_in_view(request)):
        return league.memberships.filter(player=player_id).first()
    return None


def _player_asked_for(request: HttpRequest) -> UUID | None:
    try:
        return UUID(request.GET.get("player", ""))
    except ValueError:
        return None


class GameFilter(admin.ChoicesFieldListFilter):
    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any] | None:
        if games := request.GET.getlist("game__exact"):
            # A match's variant has an index, and its game has none.
            variants = Variant.objects.filter(game__in=games).values_list("id", flat=True)
            return queryset.filter(variant__in=list(variants))
        return queryset


class DateFilter(admin.ListFilter):
    """From one day to another, both included."""

    title = "date"
    template = "admin/trey/date_filter.html"
    parameter_names = ("from", "to")

    def __init__(self, request: HttpRequest, params: Any, model: Any, model_admin: Any) -> None:
        super().__init__(request, params, model, model_admin)
        self.days = {name: params.pop(name, [""])[-1] for name in self.parameter_names}
        self.others = [pair for pair in request.GET.items() if pair[0] not in ("from", "to", "p")]

    def has_output(self) -> bool:
        return True

    def expected_parameters(self) -> list[str | None]:
        return list(self.parameter_names)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        try:
            first, last = self.days["from"], self.days["to"]
            return queryset.filter(
                Q(date__gte=_midnight(first)) if first else Q(),
                Q(date__lt=_midnight(last) + timedelta(days=1)) if last else Q(),
            )
        except (ValueError, OverflowError) as error:
            raise IncorrectLookupParameters(error) from None

    def choices(self, changelist: Any) -> Iterator[Any]:
        today = timezone.localdate()
        starts = {label: str(today - timedelta(days=back)) for label, back in PERIODS.items()}
        for label, start in {"Any date": "", **starts}.items():
            yield {
                "display": label,
                "selected": self.days == {"from": start, "to": ""},
                "query_string": changelist.get_query_string({"from": start or None, "to": None}),
            }


def _midnight(day: str) -> datetime:
    return datetime.combine(date.fromisoformat(day), time(), timezone.get_current_timezone())
