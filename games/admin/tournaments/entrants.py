"""Ticking who is here, and adding a walk-in."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.admin.leagues.pages import attempt, posted
from games.admin.scope import actor_of
from games.admin.tournaments.pages import IdsField, night_or_404, page_of_night, show
from games.admin.tournaments.rounds import draw_if_next
from games.leagues.standings.roster import roster_of
from games.models import Entrant, League, Tournament
from games.tournaments.entrants import add_walk_in, enter, withdraw
from players.names import isolated, search_key


class EntrantsForm(forms.Form):
    here = IdsField()
    #: Who was ticked when the page was made. Only the difference is saved, so that nobody who
    #: has checked in by phone since is withdrawn.
    was_here = IdsField()
    name = forms.CharField(label="A walk-in's name", required=False)


def entrants_page(request: HttpRequest, league: League, tournament_id: UUID) -> HttpResponse:
    night, form = night_or_404(league, tournament_id), EntrantsForm(posted(request))
    if onward := attempt(form, lambda: _save(request, night, form)):
        if "_draw" in request.POST:
            draw_if_next(request, night, 1)
        return redirect(onward)
    were_here = ticked = _active_in(night)
    if form.is_bound:
        ticked, were_here = (set(form.cleaned_data.get(name, ())) for name in ("here", "was_here"))
    offered = were_here | set(league.memberships.seatable().values_list("player", flat=True))
    last_time = league.tournaments.exclude(id=night.id).exclude(started_at=None).first()
    regulars = set(last_time.entrants.values_list("player", flat=True)) if last_time else set()
    members = [
        (id, listed.label, search_key(listed.label), id in ticked, id in regulars)
        for id, listed in roster_of(league, inside=True).items()
        if id in offered
    ]
    return show(
        request,
        league,
        "entrants",
        title="Who is here?",
        night=night,
        form=form,
        members=members,
        was_here=" ".join(str(id) for id, *_ in members if id in were_here),
        has_regulars=bool(regulars),
        is_undrawn=not night.drawn.exists(),
    )


def _save(request: HttpRequest, night: Tournament, form: EntrantsForm) -> str:
    by, given = actor_of(request), form.cleaned_data
    here, was_here = set(given["here"]), set(given["was_here"])
    had_draft = night.drawn.filter(started_at=None).exists()
    if arrivals := [id for id in given["here"] if id not in was_here]:
        enter(night, arrivals, by)
    walk_in = add_walk_in(night, given["name"], by) if given["name"] else None
    for id in (was_here - here) & _active_in(night) - {walk_in and walk_in.player_id}:
        withdraw(night, id, by)
    if walk_in:
        messages.success(request, f"{isolated(walk_in.name)} is here.")
    if had_draft and not night.drawn.filter(started_at=None).exists():
        messages.warning(request, "The round that had not started was thrown away. Draw it again.")
    return request.path if "_add" in request.POST else page_of_night(night)


def _active_in(night: Tournament) -> set[UUID]:
    active = night.entrants.filter(status=Entrant.Status.ACTIVE)
    return set(active.values_list("player", flat=True))
