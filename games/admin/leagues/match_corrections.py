"""Voiding, restoring, counting and abandoning a league's match."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.html import format_html

from games.admin.leagues.match_rows import in_words, listing
from games.admin.leagues.pages import ask, page_of, posted, reason_field, way_back
from games.admin.scope import actor_of
from games.leagues.results import abandon, count_match, pushed_over_cap, restore, void
from games.models import League, Match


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

    def deed() -> str:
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
    return _ask(request, league, match, form, deed, "Void", explanation, kept_out=kept_out)


def restore_page(request: HttpRequest, league: League, match_id: UUID) -> HttpResponse:
    match, form = match_or_404(league, match_id), ReasonForm(posted(request))

    def deed() -> str:
        restore(match, form.cleaned_data["reason"], actor_of(request))
        if not match.ranked:
            messages.warning(request, f"This match does not count. {match.unranked_reason}")
        return f"{in_words(league, match)} is restored. The standings are up to date."

    explanation = "It will count again, as if it had never been voided."
    if league.weekly_cap or league.weekly_pair_cap:
        explanation += " If its room under a weekly cap has been taken, it stands without counting."
    return _ask(request, league, match, form, deed, "Restore", explanation)


def count_page(request: HttpRequest, league: League, match_id: UUID) -> HttpResponse:
    match = match_or_404(league, match_id)

    def deed() -> str:
        count_match(match, actor_of(request))
        return f"{in_words(league, match)} counts. The standings are up to date."

    explanation = "A weekly cap kept it out. If that week has room for it, it will count."
    return _ask(request, league, match, forms.Form(posted(request)), deed, "Count", explanation)


def abandon_page(request: HttpRequest, league: League, match_id: UUID) -> HttpResponse:
    match = match_or_404(league, match_id)

    def deed() -> str:
        abandon(match, actor_of(request))
        admin.site.get_model_admin(Match).log_change(request, match, "Abandoned.")
        return f"{in_words(league, match)} is abandoned."

    explanation = "It ends now with no result, and counts for nobody. This cannot be undone."
    return _ask(request, league, match, forms.Form(posted(request)), deed, "Abandon", explanation)


def _ask(
    request: HttpRequest,
    league: League,
    match: Match,
    form: forms.Form,
    deed: Callable[[], str],
    verb: str,
    explanation: str,
    **context: Any,
) -> HttpResponse:
    return ask(
        request,
        league,
        form,
        deed,
        title=f"{verb} this match",
        explanation=explanation,
        back=way_back(request, page_of(league, "dashboard")),
        matches=listing(league, [match]),
        **context,
    )
