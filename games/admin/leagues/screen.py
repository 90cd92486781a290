"""What the screens of a league share: its tabs, their own pages, and the way back."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from django.contrib.admin.widgets import RelatedFieldWidgetWrapper
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.urls import URLPattern, path

from games.admin.leagues.pages import tabs
from games.admin.scope import M, ScopedAdmin, actor_of
from games.leagues.access import leagues_run_by
from games.models import League

#: Takes the request, the row, and whatever else its address holds.
Page = Callable[..., HttpResponseBase]


class LeagueScreen(ScopedAdmin[M]):
    league_path = "league"
    #: Pages about one row, by the rest of their address.
    pages: ClassVar[Mapping[str, Page]] = {}
    tab: ClassVar[str] = ""

    change_list_template = "admin/leagues/list.html"
    change_form_template = "admin/leagues/form.html"

    def get_urls(self) -> list[URLPattern]:
        own = [
            path(
                f"<str:object_id>/{route}/",
                self._guarded(page),
                name=f"games_{self.opts.model_name}_{route.partition('/')[0].replace('-', '_')}",
            )
            for route, page in self.pages.items()
        ]
        return [*own, *super().get_urls()]

    def _guarded(self, page: Page) -> Callable[..., Any]:
        """A page is only ever handed a row that this account may change."""

        def view(request: HttpRequest, object_id: str, **rest: Any) -> HttpResponseBase:
            if not self.may(request, "change"):
                raise PermissionDenied
            return page(request, self.object_or_404(request, object_id), **rest)

        return self.admin_site.admin_view(view)

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kw: Any
    ) -> Any:
        form = super().get_form(request, obj, change, **kw)
        for field in form.base_fields.values():
            # Django's little pencil and plus sign lead away from a half-filled form.
            if isinstance(field.widget, RelatedFieldWidgetWrapper):
                field.widget = field.widget.widget
        if "league" in form.base_fields:
            # Disabled and not read-only, so that constraints on it are still checked.
            form.base_fields["league"].disabled = obj is not None
        return form

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        league = league_in_view(request)
        return {"league": league.id} if league else {}

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        title = str(self.opts.verbose_name_plural).capitalize()
        around = tabs(league_in_view(request), self.tab) if self.league_path == "league" else {}
        return super().changelist_view(request, {"title": title, **around})

    def get_list_display(self, request: HttpRequest) -> Any:
        columns = super().get_list_display(request)
        return [each for each in columns if each != "league" or not league_in_view(request)]

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: Any) -> None:
        """Nothing: each screen's service saves it all."""

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        row = kw.get("obj")
        if row or self.league_path == "league":
            context |= tabs(getattr(row, "league", row) or league_in_view(request), self.tab)
        context["show_save_and_continue"] = context["show_save_and_add_another"] = False
        return super().render_change_form(request, context, *args, **kw)


def league_in_view(request: HttpRequest) -> League | None:
    """The league that the address names, or else this account's only one."""
    # Kept on the request, because one page asks several times.
    known: dict[str, League | None] = vars(request)
    if "league_in_view" not in known:
        known["league_in_view"] = _league_named_by(request)
    return known["league_in_view"]


def _league_named_by(request: HttpRequest) -> League | None:
    # A link from a list carries that list's filters.
    query = QueryDict(request.GET.get("_changelist_filters", "")[:500]) or request.GET
    asked = query.get("league__id__exact") or request.GET.get("league", "")
    leagues = leagues_run_by(actor_of(request))
    if asked.isdecimal() and len(asked) < 18:
        leagues = leagues.filter(id=int(asked))
    found = list(leagues[:2])
    return found[0] if len(found) == 1 else None
