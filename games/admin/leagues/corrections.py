"""Voiding, restoring, counting and abandoning a league's match, and the log of corrections."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin, messages
from django.db.models import Prefetch
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from games.admin.leagues.match_rows import in_words, listing
from games.admin.leagues.pages import ask, page_of, posted, reason_field, way_back
from games.admin.leagues.screen import LeagueScreen
from games.admin.member_names import Names, set_apart
from games.admin.scope import actor_of
from games.leagues.corrections import abandon, count_match, pushed_over_cap, restore, void
from games.models import Correction, League, Match, Seat
from players.names import isolated

IN_FINISHING_ORDER = Seat.objects.select_related("player").order_by("place", "number")


class ReasonForm(forms.Form):
    reason = reason_field(required=True)


class VoidAndCountForm(ReasonForm):
    count = forms.BooleanField(
        label="Count what it kept out, as far as the caps allow", required=False, label_suffix=""
    )


def match_or_404(league: League, match_id: UUID) -> Match:
    return get_object_or_404(league.matches.select_related("variant"), id=match_id)


def void_page(request: HttpRequest, league: League, match_id: UUID) -> HttpResponse:
    match = match_or_404(league, match_id)
    kept_out = listing(league, pushed_over_cap(match))
    form = (VoidAndCountForm if kept_out else ReasonForm)(posted(request))

    def action() -> str:
        count = form.cleaned_data.get("count", False)
        void(match, form.cleaned_data["reason"], actor_of(request), count_freed=count)
        if count:
            for later in listing(league, kept_out):
                said = "counts now." if later.ranked else "still does not count."
                messages.success(request, f"{in_words(league, later)} {said}")
        elif kept_out:
            page = reverse("admin:games_match_change", args=[match.id])
            offer = 'What it pushed over a weekly cap stays uncounted. <a href="{}">Count it</a>'
            messages.warning(request, format_html(offer, page))
        return f"{in_words(league, match)} is voided. The standings are up to date."

    explanation = (
        "It will count for nothing in the standings and ratings. It stays on record, and you can "
        "restore it. If only a detail is wrong, go back and choose Amend."
    )
    return _ask(request, league, match, form, action, "Void", explanation, kept_out=kept_out)


def restore_page(request: HttpRequest, league: League, match_id: UUID) -> HttpResponse:
    match, form = match_or_404(league, match_id), ReasonForm(posted(request))

    def action() -> str:
        restore(match, form.cleaned_data["reason"], actor_of(request))
        if not match.ranked:
            messages.warning(request, f"This match does not count. {match.unranked_reason}")
        return f"{in_words(league, match)} is restored. The standings are up to date."

    explanation = "It will count again, as if it had never been voided."
    if league.weekly_cap or league.weekly_pair_cap:
        explanation += " If its room under a weekly cap has been taken, it stands without counting."
    return _ask(request, league, match, form, action, "Restore", explanation)


def count_page(request: HttpRequest, league: League, match_id: UUID) -> HttpResponse:
    match = match_or_404(league, match_id)

    def action() -> str:
        count_match(match, actor_of(request))
        return f"{in_words(league, match)} counts. The standings are up to date."

    explanation = "A weekly cap kept it out. If that week has room for it, it will count."
    return _ask(request, league, match, forms.Form(posted(request)), action, "Count", explanation)


def abandon_page(request: HttpRequest, league: League, match_id: UUID) -> HttpResponse:
    match = match_or_404(league, match_id)

    def action() -> str:
        abandon(match, actor_of(request))
        admin.site.get_model_admin(Match).log_change(request, match, "Abandoned.")
        return f"{in_words(league, match)} is abandoned."

    explanation = "It ends now with no result, and counts for nobody. This cannot be undone."
    return _ask(request, league, match, forms.Form(posted(request)), action, "Abandon", explanation)


def _ask(
    request: HttpRequest,
    league: League,
    match: Match,
    form: forms.Form,
    action: Callable[[], str],
    verb: str,
    explanation: str,
    **context: Any,
) -> HttpResponse:
    return ask(
        request,
        league,
        form,
        action,
        title=f"{verb} this match",
        explanation=explanation,
        back=way_back(request, page_of(league, "dashboard")),
        matches=listing(league, [match]),
        **context,
    )


@admin.register(Correction)
class CorrectionAdmin(LeagueScreen[Correction]):
    allows = ("view",)
    blurb = "Who amended, voided or merged what, when and why."
    tab = "Corrections"

    list_display = fields = ("when", "league", "kind", "about", "why", "who")
    list_display_links = None
    list_filter = ["league", "kind"]
    member_path = "member"
    search_fields = [
        "reason",
        "note",
        "by",
        "deleted_name",
        "by_player__name",
        "member__roster_name",
        "member__player__name",
        "member__reference",
    ]
    actions = None

    def get_queryset(self, request: HttpRequest) -> Any:
        corrections: Any = super().get_queryset(request)
        return (
            corrections.with_names()
            .select_related("league")
            .prefetch_related(Prefetch("match__seats", IN_FINISHING_ORDER))
            .annotate(played_at=Coalesce("match__played_at", "match__created_at"))
        )

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listing = super().get_changelist_instance(request)
        names = Names(*{correction.league_id for correction in listing.result_list})
        for correction in listing.result_list:
            correction.names = names
        return listing

    @admin.display(ordering="at")
    def when(self, correction: Correction) -> str:
        at = correction.at.astimezone(correction.league.zone)
        return f"{at.day} {at:%b %Y, %H:%M %Z}"

    @admin.display(ordering="by")
    def who(self, correction: Correction) -> str:
        return set_apart(correction.who)

    @admin.display(description="Reason")
    def why(self, correction: Correction) -> str:
        return set_apart(correction.reason) if correction.reason else ""

    def about(self, correction: Any) -> str:
        league_id = correction.league_id
        names = getattr(correction, "names", None) or Names(league_id)
        parts: list[str] = []
        if match_id := correction.match_id:
            page = reverse("admin:games_match_change", args=[match_id])
            at = correction.played_at.astimezone(correction.league.zone)
            seats = correction.match.seats.all()
            players = ", ".join(isolated(names.of_player(league_id, s.player)) for s in seats)
            label = f"The match of {at.day} {at:%b %Y, %H:%M:%S} ({players})"
            parts.append(format_html('<a href="{}">{}</a>', page, label))
        if member := correction.member:
            page = reverse("admin:games_membership_change", args=[member.id])
            link = format_html('<a href="{}">{}</a>', page, names.of_member(member))
            parts.append(str(member) if member.player.is_program else link)
        elif correction.deleted_player or correction.kind == Correction.Kind.DELETE_MEMBER:
            parts.append(f"{isolated(correction.deleted_name or 'A member')} (deleted)")
        if correction.into:
            word = "from" if correction.kind == Correction.Kind.UNMERGE else "into"
            parts.append(f"{word} {names.of_member(correction.into)}")
        named = format_html_join(" ", "{}", zip(parts))
        return format_html_join(": ", "{}", zip(filter(None, [named, correction.note])))
