"""The filter on a league's pages in the admin: read from the address, and put into links."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.http import urlencode

from games.admin.leagues.pages import page_of
from games.admin.scope import actor_of, visible
from games.leagues.filters import PARAMETERS, Filter
from games.models import League, Match, Variant
from games.pages.league_pages import chosen_in, filter_in
from players.core.problems import Invalid

NO_DAYS = "Nothing was narrowed down by day. Give two days, and the earlier one first."
TOURNAMENTS_OFFERED = 200
#: The filter goes along from one of these tabs to another.
FILTERED_TABS = ("Dashboard", "Matches", "Statistics")

FilteredPage = Callable[[HttpRequest, League, Filter], HttpResponseBase]


def filtered(*own: str, after_a_slip: str = "") -> Callable[[FilteredPage], Callable[..., Any]]:
    """Hand a page its filter, and refuse any parameter but the filter's and the page's `own`."""

    def decorate(page: FilteredPage) -> Callable[..., Any]:
        @wraps(page)
        def view(request: HttpRequest, league: League) -> HttpResponseBase:
            try:
                filter = filter_in(request, league, request.GET.keys() - set(own))
            except Invalid as problem:
                if after_a_slip:
                    return without_the_slip(request, problem, page_of(league, after_a_slip))
                return without_the_slip(request, problem, request.path, own)
            return page(request, league, filter)

        return view

    return decorate


def without_the_slip(
    request: HttpRequest, problem: Invalid, path: str, own: Collection[str] = ()
) -> HttpResponse:
    """Say which part of the address could not be used, and show the page without it."""
    error = problem.errors[0]
    wrong, said = {error.parameter}, f"“{error.parameter}” was left out. {error.detail}"
    if error.parameter in ("since", "until"):
        wrong, said = {"since", "until"}, NO_DAYS
    messages.error(request, said)
    kept = {*PARAMETERS, *own} - wrong
    rest = {name: str(text) for name, text in request.GET.items() if name in kept and text}
    return redirect(f"{path}?{urlencode(rest)}".removesuffix("?"))


def filter_context(request: HttpRequest, filter: Filter) -> dict[str, Any]:
    """`chosen` is the filter as a query, for links."""
    return {
        "filter": filter,
        "season": filter.season,
        "chosen": chosen_in(request),
        "filtered_tabs": FILTERED_TABS,
    }


def form_context(
    request: HttpRequest, league: League | None, filter: Filter, matches: QuerySet[Match]
) -> dict[str, Any]:
    """What admin/leagues/filter.html offers, to choose among these matches."""
    tournaments, variants = [], visible(actor_of(request), Variant)
    if league:
        tournaments = list(league.tournaments.exclude(started_at=None)[:TOURNAMENTS_OFFERED])
        variants = Variant.objects.filter(id__in=matches.values("variant"))
    return filter_context(request, filter) | {
        "seasons": league.seasons.order_by("-starts_on") if league else [],
        "tournaments": _with(filter.tournament, tournaments),
        "variants": _with(filter.variant, list(variants) if len(variants) > 1 else []),
        "zone": league.zone if league else "UTC",
        "kept": [each for each in request.GET.items() if each[0] not in (*PARAMETERS, "p", "page")],
    }


def _with(chosen: object, offered: list[Any]) -> list[Any]:
    return [chosen, *offered] if chosen and chosen not in offered else offered
