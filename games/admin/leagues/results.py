"""Recording a night's results from paper, one after another, and amending one."""

import time
from uuid import UUID

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode

from games.admin.form_keys import key_of, new_key
from games.admin.leagues.match_corrections import match_or_404
from games.admin.leagues.match_rows import first_of
from games.admin.leagues.pages import (
    attempt,
    back_to,
    day_and_season,
    page_of,
    posted,
    show,
    way_back,
)
from games.admin.leagues.result_form import AmendForm, PlacesForm, ResultForm
from games.admin.scoping import actor_of
from games.leagues.corrections import amend
from games.leagues.recording import normalised_places, record_result, twins_of
from games.leagues.seasons import RANKED_GAMES, season_on
from games.models import League, Match
from games.tournaments.corrections import amendment_warning

LATEST_SHOWN = 8
#: Long enough to go and void a match, and too short to reach next week's sheets.
SECONDS_A_DATE_STAYS = 3600


def result_page(request: HttpRequest, league: League) -> HttpResponse:
    night = _night_being_entered(request, league)
    form = ResultForm(league, posted(request), night)
    if saved := attempt(form, lambda: _record(request, league, form)):
        if "_done" in request.POST:
            return redirect(page_of(league, "dashboard"))
        return redirect(f"{saved}&form_key={new_key()}")
    entered = league.matches.filter(dice=Match.Dice.REPORTED).order_by("-created_at")
    latest = first_of(league, entered, LATEST_SHOWN)
    return show(
        request,
        league,
        "result",
        title="Record a result",
        tab="Record a result",
        form=form,
        latest=latest,
        season=latest and season_on(league, latest[0].played_at or latest[0].created_at),
        back_here=back_to(f"{request.path}?{urlencode(night)}"),
    )


def amend_page(request: HttpRequest, league: League, match_id: UUID) -> HttpResponse:
    match, back = match_or_404(league, match_id), way_back(request, page_of(league, "dashboard"))
    if why_not := _why_not_amended(match):
        messages.warning(request, why_not)
        return redirect(_page_of(match))
    form = AmendForm(league, posted(request), match)

    def deed() -> str:
        reason = form.cleaned_data["reason"]
        new = amend(match, form.results, reason, actor_of(request), form.played_at())
        _confirm(request, "Amended", form, new, back)
        if warning := amendment_warning(new):
            messages.warning(request, warning)
        return _page_of(new) if back == _page_of(match) else back

    if onward := attempt(form, deed):
        return redirect(onward)
    return show(request, league, "amend", title="Amend a result", form=form, match=match, back=back)


def _record(request: HttpRequest, league: League, form: ResultForm) -> str:
    """The address of the form for the same night's next result."""
    given = form.cleaned_data
    recorded = record_result(
        league,
        given["variant"],
        form.results,
        actor_of(request),
        played_at=form.played_at(),
        ranked=not given["friendly"],
        key=key_of(request),
    )
    night = {"day": str(given["day"]), "variant": given["variant"].slug}
    request.session[f"night_{league.id}"] = [time.time(), night]
    next_form = f"{request.path}?{urlencode(night)}"
    if recorded.is_new:
        match = recorded.match
        admin.site.get_model_admin(Match).log_addition(request, match, "Recorded from paper.")
        _confirm(request, "Saved", form, match, next_form)
    else:
        messages.warning(
            request,
            "That result was saved already, so it has not been saved again. "
            "If they did play twice, enter it once more.",
        )
    return next_form


def _confirm(request: HttpRequest, done: str, form: PlacesForm, match: Match, back: str) -> None:
    places = normalised_places([each.place for each in form.results])
    placed = sorted(zip(places, form.results, strict=True), key=lambda pair: pair[0])
    players = ", ".join(f"{place}. {form.names.of_member(each.member)}" for place, each in placed)
    when = day_and_season(form.league, match.played_at or match.created_at)
    messages.success(request, f"{done}: {players}. Played on {when}.")
    if not match.ranked:
        messages.warning(request, f"This match does not count. {match.unranked_reason}")
    if twins_of(match).exists():
        void = reverse("admin:games_league_void", args=[match.league_id, match.id]) + back_to(back)
        twin = (
            "That day already has a match with the same players and places. If they played "
            'twice, all is well. If not, <a href="{}">void this one</a>.'
        )
        messages.warning(request, format_html(twin, void))


def _night_being_entered(request: HttpRequest, league: League) -> dict[str, str]:
    saved_at, night = request.session.get(f"night_{league.id}", [0, {}])
    lately = night if time.time() - saved_at < SECONDS_A_DATE_STAYS else {}
    return lately | {name: request.GET[name] for name in ("day", "variant") if name in request.GET}


def _why_not_amended(match: Match) -> str:
    """Said before the form is filled in. The service would refuse it afterwards."""
    if match.voided:
        return "This match is voided or has been amended already, so it cannot be amended."
    if match.status != Match.Status.FINISHED or match.game not in RANKED_GAMES:
        return "This match has no result to amend."
    return ""


def _page_of(match: Match) -> str:
    return reverse("admin:games_match_change", args=[match.id])
