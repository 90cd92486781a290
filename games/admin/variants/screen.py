"""Variants. An organiser changes their leagues' own, and copies the rest."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.forms import modelform_factory
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.html import format_html_join

from games.admin.scope import ScopedAdmin, actor_of, visible
from games.admin.variants.form import BY_ROLL, form_for, house_rules
from games.leagues import house_variants
from games.models import League, Variant
from games.pages.variants import described, sheet_links
from games.rules.registry import GAMES, WORDINGS
from players.core.problems import Forbidden
from players.names import isolated

#: The newest variants of each game that the first page offers. The list has Copy for them all.
MOST_TO_COPY = 12


@admin.register(Variant)
class VariantAdmin(ScopedAdmin[Variant]):
    league_path = "league"
    allows = ("view", "add", "change", "delete")
    blurb = "A game with its house rules. Copy one to make your own, and print its sheets."
    change_form_template = "admin/trey/variant.html"
    list_display = ["name", "slug", "game", "belongs_to", "differences", "in_use", "links"]
    list_filter = ["game", "league", "retired"]
    ordering = ["retired", "built_in", "slug"]
    search_fields = ["name", "slug"]
    actions = ["retire"]

    def within(self, leagues: QuerySet[League]) -> Q:
        return Q(league=None) | super().within(leagues)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Variant]:
        return super().get_queryset(request).select_related("league")

    def has_change_permission(self, request: HttpRequest, obj: Variant | None = None) -> bool:
        theirs = obj is None or house_variants.may_change(actor_of(request), obj.league_id)
        return theirs and super().has_change_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Variant | None = None) -> bool:
        """Variants are deleted one at a time, and only if nothing depends on them."""
        if obj is None or not self.has_change_permission(request, obj):
            return False
        return house_variants.can_be_deleted(obj)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> Any:
        if not self.has_add_permission(request) or {"game", "copy"} & request.GET.keys():
            return super().add_view(request, form_url, extra_context)
        in_use = self.get_queryset(request).filter(retired=False).order_by("-created_at", "slug")
        games = [
            (game, WORDINGS[key](game.rules_type()).aim, in_use.filter(game=key)[:MOST_TO_COPY])
            for key, game in GAMES.items()
        ]
        return self.page(request, "admin/trey/choose_game.html", title="Which game?", games=games)

    def get_urls(self) -> list[Any]:
        preview = self.admin_site.admin_view(self.preview_view)
        return [path("preview/", preview, name="games_variant_preview"), *super().get_urls()]

    def preview_view(self, request: HttpRequest) -> HttpResponse:
        """The part of a variant's page that tells its rules, from the form as it is filled in."""
        game = self._game(request, None)
        # No variant is read here, so every field counts, and not only those that were changed.
        sent = request.POST.copy()
        sent.pop("shown", None)
        form = modelform_factory(Variant, form_for(game), fields=[])(sent)
        wording = form.is_valid() and WORDINGS[game](form.instance.parsed_rules())
        return render(
            request, "admin/trey/variant_preview.html", {"form": form, "wording": wording}
        )

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        # A superuser's variant is for the whole server unless they say otherwise.
        actor = actor_of(request)
        own = None if actor.runs_the_server else visible(actor, League).first()
        initial: dict[str, Any] = {"league": request.GET.get("league") or own}
        if "copy" in request.GET:
            source = self.object_or_404(request, request.GET["copy"])
            initial |= {"rules": source.rules, "name": f"{source.name[:53]} (copy)"}
            initial |= {"slug": f"{source.slug[:45]}-copy"}
            initial["league"] = request.GET.get("league") or source.league or own
        for preset in GAMES[self._game(request, None)].presets:
            if preset.slug == request.GET.get("preset"):
                initial |= {"rules": preset.options, "name": preset.name, "slug": preset.slug}
        return initial

    def get_fieldsets(self, request: HttpRequest, obj: Variant | None = None) -> Any:
        if not self.has_change_permission(request, obj):
            return [(None, {"fields": ["slug", "game", "belongs_to"]})]
        game = GAMES[self._game(request, obj)]
        options = [each.name for each in game.rules_type.options() if each.kind not in BY_ROLL]
        return [
            (None, {"fields": ["name", "slug", "league", *(["retired"] if obj else [])]}),
            (f"House rules for {game.name}", {"fields": options}),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Variant | None = None) -> list[str]:
        return ["belongs_to", *(["slug", "league"] if obj and house_variants.is_fixed(obj) else [])]

    def get_prepopulated_fields(self, request: HttpRequest, obj: Any = None) -> dict[str, Any]:
        return {} if obj else {"slug": ["name"]}

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kw: Any
    ) -> Any:
        return super().get_form(request, obj, change, form=form_for(self._game(request, obj)), **kw)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name != "league":
            return super().formfield_for_dbfield(db_field, request, **kwargs)
        actor = actor_of(request)
        nobody = "None: it is for everyone" if house_variants.may_change(actor, None) else None
        return db_field.formfield(
            queryset=visible(actor, League), required=nobody is None, empty_label=nobody
        )

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        context["show_save_and_add_another"] = False
        variant = context["original"]
        if self.has_change_permission(request, variant):
            query = {"game": self._game(request, variant)}
            context["preview_url"] = reverse("admin:games_variant_preview", query=query)
        if variant:
            # Read again, because a form that failed has written its values into this one.
            saved = self.object_or_404(request, variant.pk)
            context |= {**described(saved), "title": saved.name, "subtitle": None}
            context["played"] = saved.matches.exists()
        return super().render_change_form(request, context, *args, **kw)

    def save_model(self, request: HttpRequest, obj: Variant, form: Any, change: bool) -> None:
        sent = form.cleaned_data.keys() & {"name", "slug", "league", "retired"}
        fields, actor = {name: getattr(obj, name) for name in sent}, actor_of(request)
        if change:
            fields = form.typed(fields)
            house_variants.edit_variant(obj, actor, rules=obj.rules, **fields)
        else:
            obj.pk = house_variants.create_variant(obj.game, actor, rules=obj.rules, **fields).pk
            obj.refresh_from_db()
        if obj.slug != fields.get("slug", obj.slug):
            messages.info(request, f"Front ends ask for it as “{obj.slug}”.")
        if not change and obj.league and obj.league.variants.exists():
            league = isolated(obj.league.name)
            messages.warning(request, f"{league} allows only some variants. Tick this one there.")

    def delete_model(self, request: HttpRequest, obj: Variant) -> None:
        house_variants.delete_variant(obj, actor_of(request))

    @admin.action(description="Retire, so that no new match can use them", permissions=["change"])
    def retire(self, request: HttpRequest, ticked: QuerySet[Variant]) -> None:
        for variant in ticked:
            name = f"“{isolated(variant.name)}”"
            try:
                house_variants.retire_variant(variant, actor_of(request))
            except Forbidden:
                messages.warning(request, f"{name} is for everyone, so you cannot retire it.")
            else:
                self.log_change(request, variant, "Retired.")
                messages.success(request, f"{name} is retired.")

    @admin.display(description="Belongs to")
    def belongs_to(self, variant: Variant) -> str:
        return str(variant.league or ("Built in" if variant.built_in else "Everyone"))

    @admin.display(description="House rules")
    def differences(self, variant: Variant) -> str:
        return "; ".join(house_rules(variant)) or "The usual rules"

    @admin.display(description="In use", boolean=True)
    def in_use(self, variant: Variant) -> bool:
        return not variant.retired

    @admin.display(description="")
    def links(self, variant: Variant) -> str:
        copy = reverse("admin:games_variant_add", query={"copy": variant.pk})
        links = {"Copy": copy, **sheet_links(variant)}
        return format_html_join(" · ", '<a href="{1}">{0}</a>', links.items())

    def _game(self, request: HttpRequest, variant: Variant | None) -> str:
        if variant is None and "copy" in request.GET:
            variant = self.object_or_404(request, request.GET["copy"])
        game = variant.game if variant else request.GET.get("game", "")
        if game not in GAMES:
            raise Http404("There is no such game.")
        return game
