"""The admin as a whole: its menu, its home page, and the text that it refuses everywhere."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from importlib import import_module
from typing import Any

from django.contrib import admin
from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import path

from games.admin.forms import key_of, new_key
from games.admin.scope import actor_of, visible
from games.models import League

#: Each registers itself on import. That takes a while, and most commands need none of them.
SCREENS = (
    *("accounts", "matches", "players", "variants.screen"),
    *("leagues.corrections", "leagues.league", "leagues.members", "leagues.seasons"),
)
#: The screens of the menu. Any other is found on the home page, after these.
MENU = ("League", "Membership", "Season", "Match", "Variant", "Player", "User")
LEAGUES_ON_THE_HOME_PAGE = 12
#: PostgreSQL can neither store nor search for these.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


@dataclass(frozen=True)
class Screen:
    name: str
    blurb: str
    url: str
    add_url: str | None
    rank: int

    @property
    def in_menu(self) -> bool:
        return self.rank < len(MENU)


class Site(admin.AdminSite):
    site_header = site_title = "Trey"
    index_title = "Home"
    index_template = "admin/trey/home.html"
    site_url = None
    enable_nav_sidebar = False

    def check(self, app_configs: Any) -> Any:
        _register_screens()
        return super().check(app_configs)

    def get_urls(self) -> list[Any]:
        from games.admin.invitation import invitation_page

        _register_screens()
        # Django's "view on site" looks up any row of any table for any staff account.
        urls = [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]
        invitation = _refusing_unstorable_text(invitation_page)
        return [path("invitation/", invitation, name="invitation"), *urls]

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        return _refusing_unstorable_text(super().admin_view(view, cacheable))

    def login(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return _refusing_unstorable_text(super().login)(request, extra_context)

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        context = super().each_context(request)
        entries = [entry for app in context["available_apps"] for entry in app["models"]]
        screens = [self._screen(entry) for entry in entries if entry["admin_url"]]
        screens.sort(key=lambda screen: screen.rank)
        return {**context, "screens": screens, "form_key": key_of(request) or new_key()}

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        leagues = visible(actor_of(request), League)[:LEAGUES_ON_THE_HOME_PAGE]
        return super().index(request, {"leagues": leagues})

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")

    def _screen(self, entry: dict[str, Any]) -> Screen:
        screen, model = self.get_model_admin(entry["model"]), entry["object_name"]
        return Screen(
            name=getattr(screen, "title", entry["name"]),
            blurb=getattr(screen, "blurb", ""),
            url=entry["admin_url"],
            add_url=entry["add_url"],
            rank=MENU.index(model) if model in MENU else len(MENU),
        )


def _register_screens() -> None:
    for screen in SCREENS:
        import_module(f"games.admin.{screen}")


def _refusing_unstorable_text(view: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(view)
    def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        fields = [*request.GET.lists(), *request.POST.lists()]
        texts = [request.path, *(text for name, values in fields for text in (name, *values))]
        if any(UNSTORABLE.search(str(text)) for text in texts):
            raise BadRequest("The request holds a character that is not text.")
        return view(request, *args, **kwargs)

    return checked
