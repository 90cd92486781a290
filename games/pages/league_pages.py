"""What a league's public pages share: who may open them, their headers and their tabs."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from games.leagues.access import opens_with_key
from games.leagues.sharing_keys import Opens
from games.models import League
from games.stats.downloads import tagged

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
        response = page(request, league, **rest)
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
    return render(request, template, {"league": league, "keyed": keyed, "tabs": tabs} | context)


def address(request: HttpRequest, path: str) -> str:
    """A page's whole address, to hand to someone else."""
    return request.build_absolute_uri(settings.PUBLIC_URL.rstrip("/") + path)
