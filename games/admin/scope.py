"""The base of every screen. It shows an organiser their own leagues and nothing else."""

from typing import Any, ClassVar, TypeVar

from django.contrib import admin, messages
from django.contrib.admin.utils import get_fields_from_path
from django.core.exceptions import BadRequest, ValidationError
from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.html import format_html

from games.admin.forms import refused
from games.admin.lists import CappedPaginator, in_any_of, words_of
from games.admin.member_names import labelled
from games.leagues.access import Actor, leagues_run_by
from games.models import League
from players.core.problems import Problem

M = TypeVar("M", bound=Model)


def actor_of(request: HttpRequest) -> Actor:
    return Actor.of_user(request.user)


def visible(actor: Actor, model: type[M]) -> QuerySet[M]:
    """The rows of any model that this actor may see, or choose in a form."""
    screen = admin.site.get_model_admin(model) if admin.site.is_registered(model) else None
    rows = model._default_manager.all()
    if isinstance(screen, ScopedAdmin):
        return screen.scoped(rows.order_by(*screen.ordering) if screen.ordering else rows, actor)
    return rows if actor.runs_the_server else rows.none()


class ScopedFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[Any]:
        return [(row.pk, str(row)) for row in visible(actor_of(request), field.related_model)]

    def choices(self, changelist: Any) -> Any:
        self.empty_value_display = format_html("No {}", self.title)
        return super().choices(changelist)

    def has_output(self) -> bool:
        # Django would hide a filter with one choice, and then ignore it in a link too.
        return bool(self.used_parameters) or super().has_output()


class ScopedAdmin(admin.ModelAdmin[M]):
    #: From a row to its league: "league", "match__league", or "pk" for a league itself.
    #: With None, the screen is for superusers alone.
    league_path: ClassVar[str | None] = None
    #: From a row to the member whom it is about, so that a search for their label finds it.
    member_path: ClassVar[str | None] = None
    #: What anyone may do on this screen, and what of that is kept from organisers.
    allows: ClassVar[tuple[str, ...]] = ("view", "add", "change")
    superusers_only: ClassVar[tuple[str, ...]] = ()
    #: A line about the screen, for the home page.
    blurb: ClassVar[str] = ""

    list_per_page = 50
    list_max_show_all = 0
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    view_on_site: Any = False

    @property
    def title(self) -> str:
        return str(self.opts.verbose_name_plural).capitalize()

    def page(self, request: HttpRequest, template: str, **context: Any) -> TemplateResponse:
        """Draw a page that is not one of Django's lists or forms."""
        around = {**self.admin_site.each_context(request), "opts": self.opts}
        return TemplateResponse(request, template, {**around, **context})

    def within(self, leagues: QuerySet[League]) -> Q:
        """The rows that the organiser of these leagues sees."""
        return Q(**{f"{self.league_path}__in": leagues.values("pk")})

    def scoped(self, rows: QuerySet[M], actor: Actor) -> QuerySet[M]:
        if actor.runs_the_server:
            return rows
        return rows.filter(self.within(leagues_run_by(actor))) if self.league_path else rows.none()

    def get_queryset(self, request: HttpRequest) -> QuerySet[M]:
        return self.scoped(super().get_queryset(request), actor_of(request))

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        if self.member_path and (found := labelled(search_term, leagues_run_by(actor_of(request)))):
            return queryset.filter(**{f"{self.member_path}__in": [m.id for m in found]}), False
        for word in words_of(search_term):
            queryset = queryset.filter(in_any_of(self.search_fields, word))
        return queryset, False

    def object_or_404(self, request: HttpRequest, object_id: str) -> M:
        """For a screen's own pages. Another league's row is as missing as a junk id."""
        if (found := self.get_object(request, object_id)) is None:
            raise Http404(f"There is no such {self.opts.verbose_name}.")
        return found

    def may(self, request: HttpRequest, action: str) -> bool:
        if action not in self.allows or not self.admin_site.has_permission(request):
            return False
        return actor_of(request).runs_the_server or bool(
            self.league_path and action not in self.superusers_only and _runs_a_league(request)
        )

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.may(request, "view")

    def has_view_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return self.may(request, "view")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.may(request, "add")

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return self.may(request, "change")

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return self.may(request, "delete")

    def get_field_queryset(self, db: Any, db_field: Any, request: Any) -> QuerySet[Any]:
        return visible(actor_of(request), db_field.related_model)

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return [
            (each, ScopedFilter) if isinstance(each, str) and self._is_relation(each) else each
            for each in super().get_list_filter(request)
        ]

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        # Django allows any lookup on a model's own columns, which would spell out a secret or a
        # code one letter at a time.
        named = (each[0] if isinstance(each, tuple) else each for each in self.list_filter)
        endings = ("", "__exact", "__id__exact", "__isnull", "__isempty", "__gte", "__lt")
        return any(lookup in [f"{each}{ending}" for ending in endings] for each in named)

    def get_paginator(
        self, request: HttpRequest, queryset: Any, per_page: int, *args: Any, **kwargs: Any
    ) -> CappedPaginator:
        asked_for = request.GET.get("p") or request.GET.get("page", "")
        return CappedPaginator(queryset, per_page, asked_for)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        try:
            for ticked in request.POST.getlist("_selected_action"):
                self.opts.pk.to_python(ticked)
        except ValidationError:
            raise BadRequest("One of the selected rows has no valid id.") from None
        return super().changelist_view(request, {"title": self.title, **(extra_context or {})})

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Problem as problem:
            # Django's view has no way back from saving to the form, so it is run once more.
            vars(request)["refusal"] = problem
            return super().changeform_view(request, *args, **kwargs)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().delete_view(request, *args, **kwargs)
        except Problem as problem:
            messages.error(request, problem.detail)
            return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kw: Any
    ) -> Any:
        form = super().get_form(request, obj, change=change, **kw)
        problem = vars(request).get("refusal")
        return refused(form, problem) if problem else form

    def get_action_choices(self, request: HttpRequest, default_choices: Any = None) -> Any:
        return super().get_action_choices(request, [("", "For the ticked rows…")])

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        if context.get("subtitle"):
            context |= {"title": context["subtitle"], "subtitle": None}
        return super().render_change_form(request, context, *args, **kw)

    def _is_relation(self, path: str) -> bool:
        return bool(get_fields_from_path(self.model, path)[-1].is_relation)


def _runs_a_league(request: HttpRequest) -> bool:
    # Kept on the request, because one page asks dozens of times.
    asked = vars(request)
    if "runs_a_league" not in asked:
        asked["runs_a_league"] = leagues_run_by(actor_of(request)).exists()
    return bool(asked["runs_a_league"])
