"""Recording a night's results from paper, one after another."""

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode

from games.admin.leagues.pages import attempt, page_of, posted, show
from games.admin.leagues.result_form import ResultForm
from games.models import League, Match
from games.pages.tables import with_seats
from games.play.paper_results import report_result
from games.play.store.league_lock import lock_league

LATEST_SHOWN = 8


def result_page(request: HttpRequest, league: League) -> HttpResponse:
    kept = {name: request.GET[name] for name in ("day", "variant") if name in request.GET}
    form = ResultForm(league, posted(request), kept)
    if said := attempt(form, lambda: _record(request, league, form)):
        messages.success(request, said)
        if "_done" in request.POST:
            return redirect(page_of(league, "dashboard"))
        kept = {"day": form.cleaned_data["day"], "variant": form.cleaned_data["variant"].slug}
        return redirect(f"{request.path}?{urlencode(kept)}")
    return show(
        request,
        league,
        "result",
        title="Record a result",
        tab="Record a result",
        form=form,
        latest=_last_entered(league),
    )


def _record(request: HttpRequest, league: League, form: ResultForm) -> str:
    lock_league(league.id)
    if _is_sent_again(league, form):
        return "That result was saved a moment ago, so it has not been saved again."
    variant = form.cleaned_data["variant"]
    saved = report_result(league, variant, form.results, form.played_at()).after.match
    admin.site.get_model_admin(Match).log_addition(
        request, Match.objects.get(id=saved.id), "Recorded from paper."
    )
    if not saved.ranked:
        messages.warning(request, f"This match does not count. {saved.unranked_reason}")
    in_order = sorted(form.results, key=lambda result: result.place)
    return "Saved: " + ", ".join(f"{each.place}. {each.member}" for each in in_order)


def _is_sent_again(league: League, form: ResultForm) -> bool:
    """A double click: the very same result has come in since this form was opened."""
    if not (opened_at := form.cleaned_data["opened_at"]):
        return False
    result = {(each.member.id, each.place) for each in form.results}
    return any(
        result == {(seat.membership_id, seat.place) for seat in match.seats.all()}
        for match in _last_entered(league)
        if match.created_at >= opened_at and not match.voided
    )


def _last_entered(league: League) -> QuerySet[Match]:
    entered = league.matches.filter(dice=Match.Dice.REPORTED).order_by("-created_at")
    return with_seats(entered)[:LATEST_SHOWN]
