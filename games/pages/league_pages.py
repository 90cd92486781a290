"""What a league's public pages share: who may open them, their headers, tabs and filter."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from games.leagues.access import opens_with_key
from games.leagues.filters import PARAMETERS, Filter, FilterQuery, filter_of
from games.leagues.sharing_keys import Opens
from games.models import League
from games.stats.downloads import tagged
from players.core.api.fields import Query, check_parameters, validated
from players.core.problems import Invalid, RateLimited
from players.core.rates.addresses import address_of
from players.core.rates.counters import spend

#: Each tab's label, and the name of its address.
TABS = {
    "Standings": "standings",
    "Nights and cups": "tournaments",
    "Records": "records",
}
POLICY = "default-src 'self'; base-uri 'none'; object-src 'none'"

View = Callable[..., HttpResponseBase]


def league_page(page: View, opens: Opens = Opens.PAGES) -> View:
    """The page is handed its league. Without its key, a private league looks like none at all."""

    @require_safe
    @wraps(page)
    def view(request: HttpRequest, slug: str, **rest: Any) -> HttpResponseBase:
        league = League.objects.filter(slug=slug).first()
        if league is None or not opens_with_key(league, opens, request.GET.get("key", "")):
            raise Http404("There is no such league.")
        try:
            response = page(request, league, **rest)
        except Invalid as problem:
            why = f"“{problem.errors[0].parameter}”: {problem.errors[0].detail}"
            response = render(request, "404.html", {"why": why}, status=404)
        except RateLimited as problem:
            response = render(request, "429.html", {"why": problem.detail}, status=429)
            response["Retry-After"] = str(problem.retry_after)
        response.setdefault("Cache-Control", "no-cache" if league.public else "private, no-cache")
        response["Content-Security-Policy"] = POLICY
        # The key is in the query, which the request log leaves out and a referrer would not.
        response["Referrer-Policy"] = "no-referrer"
        if not league.public:
            response["X-Robots-Tag"] = "noindex"
        return tagged(request, response)

    return view


def screen_page(page: View) -> View:
    return league_page(page, Opens.SCREEN)


def key_query(request: HttpRequest, league: League) -> str:
    """What a link from one of the league's pages to another ends with."""
    return "" if league.public else f"?{urlencode({'key': request.GET['key']})}"


def show(request: HttpRequest, league: League, template: str, /, **context: Any) -> HttpResponse:
    keyed = key_query(request, league)
    tabs = {label: reverse(name, args=[league.slug]) + keyed for label, name in TABS.items()}
    if filter := context.get("filter"):
        # An empty season is all time. With none, the standings would be the current season's.
        query = {"season": filter.season.slug if filter.season else ""} | _chosen(request)
        for label in ("Standings", "Records"):
            tabs[label] += ("&" if keyed else "?") + urlencode(query)
    return render(request, template, {"league": league, "keyed": keyed, "tabs": tabs} | context)


def address(request: HttpRequest, path: str) -> str:
    """A page's whole address, to hand to someone else."""
    return request.build_absolute_uri(settings.PUBLIC_URL.rstrip("/") + path)


def filter_in(
    request: HttpRequest,
    league: League | None,
    names: Iterable[str],
    kind: type[Query] = FilterQuery,
) -> Filter:
    """Read these parameters as the API would, except that an empty one is no choice."""
    sent = QueryDict(mutable=True)
    for name in sorted(request.GET.keys() & set(names)):
        sent.setlist(name, request.GET.getlist(name))
    check_parameters(sent, kind)
    return filter_of(validated(kind, {name: text for name, text in sent.items() if text}), league)


def public_filter(request: HttpRequest, league: League) -> Filter:
    """Other parameters are not refused, because sites add their own to a link that is shared."""

    def charge() -> None:
        if settings.RATE_LIMITS:
            spend("windows", address_of(request))

    return replace(filter_in(request, league, PARAMETERS), charge=charge)


def chosen_in(request: HttpRequest) -> str:
    """The filter in a page's address, as a query for the page's links."""
    return urlencode(_chosen(request))


def _chosen(request: HttpRequest) -> dict[str, str]:
    return {name: text for name in PARAMETERS if (text := request.GET.get(name))}
