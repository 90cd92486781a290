"""Who is here: ticking members, adding a walk-in, and letting in or recognising a newcomer."""

from collections.abc import Iterator
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.admin.leagues.pages import posted, submit
from games.admin.scope import actor_of
from games.admin.tournaments.pages import IdsField, night_or_404, page_of_night, show
from games.admin.tournaments.rounds import draw_if_next
from games.leagues.access import Actor
from games.leagues.members.memberships import decline, member_of
from games.leagues.standings.roster import roster_of
from games.models import Entrant, League, Tournament
from games.tournaments.entrants import add_walk_in, enter, withdraw
from games.tournaments.newcomers import let_in, newcomers_to, recognise
from players.names import isolated, search_key

#: The buttons that save the ticks and come back to this page.
STAYING = {"_add", "let_in", "decline", "recognise"}


class EntrantsForm(forms.Form):
    here = IdsField()
    #: Who was ticked when the page was made. Only the difference is saved, so that nobody who
    #: has checked in by phone since is withdrawn.
    was_here = IdsField()
    name = forms.CharField(label="A walk-in's name", required=False)
    let_in = IdsField()
    decline = IdsField()
    #: A newcomer, and the member on the roster who is the same person.
    recognise = IdsField()


def entrants_page(request: HttpRequest, league: League, tournament_id: UUID) -> HttpResponse:
    night, form = night_or_404(league, tournament_id), EntrantsForm(posted(request))
    if onward := submit(form, lambda: _save(request, night, form)):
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
        for id, listed in roster_of(league, True).items()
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
        newcomers=newcomers_to(league),
        was_here=" ".join(str(id) for id, *_ in members if id in were_here),
        has_regulars=bool(regulars),
        is_undrawn=not night.drawn.exists(),
    )


def _save(request: HttpRequest, night: Tournament, form: EntrantsForm) -> str:
    by, given = actor_of(request), form.cleaned_data
    here, was_here, said = set(given["here"]), set(given["was_here"]), []
    if arrivals := [id for id in given["here"] if id not in was_here]:
        enter(night, arrivals, by)
    if given["name"] and "_add" in request.POST:
        walk_in = add_walk_in(night, given["name"], by)
        here.add(walk_in.player_id)
        said.append(f"{isolated(walk_in.name)} is here.")
    if gone := (was_here - here) & _active_in(night):
        withdraw(night, list(gone), by)
    for sentence in [*said, *_decide_on_newcomers(night, form, by)]:
        messages.success(request, sentence)
    if given["name"] and "_add" not in request.POST:
        name = isolated(given["name"])
        messages.warning(request, f"“{name}” was not added. For a walk-in, type it and tap Add.")
    return request.path if STAYING.intersection(request.POST) else page_of_night(night)


def _decide_on_newcomers(night: Tournament, form: EntrantsForm, by: Actor) -> Iterator[str]:
    given = form.cleaned_data
    if len(given["recognise"]) == 2:
        member = recognise(night, given["recognise"][0], given["recognise"][1], by)
        yield f"{isolated(member.name)} now has their own place on their phone."
    for id in given["let_in"]:
        yield f"{isolated(let_in(night, id, by).name)} is in, as a new member."
    for id in given["decline"]:
        decline(member := member_of(night.league, id), by)
        yield f"{isolated(member.name)} is declined."


def _active_in(night: Tournament) -> set[UUID]:
    active = night.entrants.filter(status=Entrant.Status.ACTIVE)
    return set(active.values_list("player", flat=True))
