"""The filter on a league's pages in the admin: read from the address, and put into links."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.utils.http import urlencode

from games.admin.leagues.pages import page_of
from games.leagues.filters import PARAMETERS, Filter, filter_from_text
from games.models import League
from players.core.problems import Invalid

NO_DAYS = "Nothing was narrowed down by day. Give two days, and the earlier one first."


def filtered(
    page: Callable[[HttpRequest, League, Filter], HttpResponseBase],
) -> Callable[[HttpRequest, League], HttpResponseBase]:
    """Hands a page its filter. Days are typed, so a slip in them leads back to the form."""

    @wraps(page)
    def view(request: HttpRequest, league: League) -> HttpResponseBase:
        chosen = _chosen(request)
        try:
            filter = filter_from_text(chosen, league)
        except Invalid as problem:
            if problem.errors[0].parameter not in ("since", "until"):
                raise Http404(problem.detail) from None
            messages.error(request, NO_DAYS)
            rest = {name: chosen[name] for name in chosen.keys() - {"since", "until"}}
            return redirect(f"{page_of(league, 'statistics')}?{urlencode(rest)}")
        return page(request, league, filter)

    return view


def filter_context(request: HttpRequest, filter: Filter) -> dict[str, Any]:
    """`chosen` is the filter as a query, for links."""
    return {"filter": filter, "season": filter.season, "chosen": urlencode(_chosen(request))}


def _chosen(request: HttpRequest) -> dict[str, str]:
    return {name: text for name in PARAMETERS if (text := request.GET.get(name))}
