"""Drawing a round, swapping two people, starting it, and throwing it away.

Each form names its round and the seating that it showed. So one that is sent twice, or from a tab
that is out of date, does nothing that its sender did not see.
"""

import hashlib
from collections.abc import Callable
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.admin.forms import reasons
from games.admin.scope import actor_of
from games.admin.tournaments.pages import IdsField, night_or_404, page_of_night
from games.leagues.changes import changing
from games.leagues.tournament_shapes import TournamentRound
from games.models import League, Tournament
from games.pages.draws import Draw
from games.tournaments.draw import draw_round
from games.tournaments.rounds import drop_round, start_round, swap
from players.core.problems import Problem
from players.names import isolated

OUT_OF_DATE = "That page was out of date, so nothing was changed. This is how things stand."


class RoundForm(forms.Form):
    deed = forms.ChoiceField(choices=[(d, d) for d in ("draw", "swap", "start", "redraw", "drop")])
    seen = forms.CharField(required=False)
    swapped = IdsField()


def seating_of(drawn: TournamentRound) -> str:
    seating = [drawn.status, drawn.byes, *((table.id, table.players) for table in drawn.tables)]
    return hashlib.sha256(repr(seating).encode()).hexdigest()[:16]


def round_page(
    request: HttpRequest, league: League, tournament_id: UUID, number: int
) -> HttpResponse:
    night, form = night_or_404(league, tournament_id), RoundForm(request.POST)
    if form.is_valid():
        deed = form.cleaned_data["deed"]
        if deed != "draw":
            _saying_why_not(request, lambda: _change(request, night, number, form))
        if deed in ("draw", "redraw"):
            draw_if_next(request, night, number)
    return redirect(page_of_night(night))


def draw_if_next(request: HttpRequest, night: Tournament, number: int) -> None:
    """If that round is there already, the night's page shows it."""

    def draw() -> None:
        try:
            if night.drawn.count() == number - 1:
                draw_round(night, actor_of(request))
        except Problem:
            if night.drawn.count() < number:
                raise

    _saying_why_not(request, draw)


def _change(request: HttpRequest, night: Tournament, number: int, form: RoundForm) -> None:
    deed, swapped, by = form.cleaned_data["deed"], form.cleaned_data["swapped"], actor_of(request)
    with changing(night.league_id, by):
        draw = Draw(night, inside=True)
        drawn = draw.numbered(number)
        if drawn is None or seating_of(drawn.round) != form.cleaned_data["seen"]:
            is_started = drawn and drawn.round.status != "draft"
            if not (deed == "start" and is_started):
                messages.warning(request, OUT_OF_DATE)
        elif deed == "start":
            start_round(night, number, by)
        elif deed != "swap":
            drop_round(night, number, by)
        elif len(swapped) == 2:
            swap(night, number, swapped[0], swapped[1], by)
            one, other = (isolated(person.name) for person in draw.people(swapped))
            messages.success(request, f"{one} and {other} have changed places.")
        else:
            messages.warning(request, "Choose two people to swap.")


def _saying_why_not(request: HttpRequest, deed: Callable[[], None]) -> None:
    try:
        deed()
    except Problem as problem:
        messages.error(request, " ".join(reasons(problem)))
