"""The links that an organiser hands out, and renewing the keys that a private league's carry."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from games.admin.forms import first_sent_at
from games.admin.leagues.pages import ask, page_of, posted, show
from games.admin.scope import actor_of
from games.leagues.access import Actor
from games.leagues.sharing_keys import Opens, renew_sharing_key, sharing_key
from games.models import League
from games.pages.league_pages import address

WHAT_STOPS = {
    Opens.SCREEN: "Every screen that is open goes blank at once, until it is given the new link.",
    Opens.PAGES: "The old links stop working at once: the pages, every frame on another site, the "
    "links to your variants' sheets, and everyone's subscription to the calendar.",
}


def shared_path(league: League, opens: Opens, by: Actor, name: str, *rest: Any) -> str:
    query = None if league.public else {"key": sharing_key(league, opens, by)}
    return reverse(name, args=[league.slug, *rest], query=query)


def sharing_page(request: HttpRequest, league: League) -> HttpResponse:
    def link(opens: Opens, name: str) -> str:
        return address(request, shared_path(league, opens, actor_of(request), name))

    links = {name: link(Opens.PAGES, name) for name in ("standings", "calendar", "embed")}
    links["screen"] = link(Opens.SCREEN, "screen")
    return show(request, league, "sharing", title="Sharing", tab="Sharing", links=links)


def renewal_page(request: HttpRequest, league: League, opens: str) -> HttpResponse:
    if opens not in Opens.values:
        raise Http404("There is no such key.")

    def action() -> str:
        if first_sent_at(request):
            return "That key was renewed already. These are the links that work."
        renew_sharing_key(league, Opens(opens), actor_of(request))
        return "The key is renewed. These are the new links."

    return ask(
        request,
        league,
        forms.Form(posted(request)),
        action,
        title=f"Renew the key to the {opens}",
        explanation=WHAT_STOPS[Opens(opens)],
        back=page_of(league, "sharing"),
        keyed=True,
    )
