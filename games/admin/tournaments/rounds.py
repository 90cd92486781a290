"""One round: drawing it, changing its seats, starting it, taking it back, and printing it.

Each form names its round and the seating that it showed. So one that is sent twice, or from a tab
that is out of date, does nothing that its sender did not see.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.admin.forms import reasons
from games.admin.scope import actor_of
from games.admin.tournaments.pages import IdsField, night_or_404, page_of_night, show
from games.leagues.tournament_shapes import TournamentRound
from games.models import League, Tournament
from games.pages.named_rounds import NamedTournament
from games.pages.variants import SCORE_SHEETS
from games.tournaments import rounds
from games.tournaments.changes import changing_tournament
from games.tournaments.draw import draw_round
from players.core.problems import Problem
from players.names import isolated, sort_key

OUT_OF_DATE = "That page was out of date, so nothing was changed. This is how things stand."
DEEDS = ("draw", "swap", "together", "put_right", "start", "redraw", "drop")
#: Rounds of dice that a slip has columns for. A longer match goes on overleaf.
MOST_COLUMNS = 12


class RoundForm(forms.Form):
    deed = forms.ChoiceField(choices=[(deed, deed) for deed in DEEDS])
    seen = forms.CharField(required=False)
    chosen = IdsField()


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
            with _saying_why_not(request):
                _change(request, night, number, form)
        if deed in ("draw", "redraw"):
            draw_if_next(request, night, number)
    return redirect(page_of_night(night))


def draw_if_next(request: HttpRequest, night: Tournament, number: int) -> None:
    """If that round is there already, the night's page shows it."""
    with _saying_why_not(request):
        try:
            if night.drawn.count() == number - 1:
                draw_round(night, actor_of(request))
        except Problem:
            if night.drawn.count() < number:
                raise


def _change(request: HttpRequest, night: Tournament, number: int, form: RoundForm) -> None:
    deed, chosen, by = form.cleaned_data["deed"], form.cleaned_data["chosen"], actor_of(request)
    with changing_tournament(night, by):
        named = NamedTournament(night, is_member=True)
        drawn = named.numbered(number)
        who = " and ".join(isolated(named.names.get(each, "")) for each in chosen)
        if deed == "put_right" and len(chosen) == 1:
            rounds.seat_the_right_player(night, number, chosen[0], by)
            messages.success(request, f"{who} has the seat.")
        elif drawn is None or seating_of(drawn.round) != form.cleaned_data["seen"]:
            is_started = drawn and drawn.round.status != "draft"
            if not (deed == "start" and is_started):
                messages.warning(request, OUT_OF_DATE)
        elif deed == "start":
            rounds.start_round(night, number, by)
        elif deed in ("drop", "redraw"):
            rounds.drop_round(night, number, by)
        elif len(chosen) != 2:
            messages.warning(request, "Choose two people.")
        elif deed == "together":
            rounds.seat_together(night, number, chosen[0], chosen[1], by)
            messages.success(request, f"{who} sit together.")
        else:
            rounds.swap(night, number, chosen[0], chosen[1], by)
            messages.success(request, f"{who} have changed places.")


@contextmanager
def _saying_why_not(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        messages.error(request, " ".join(reasons(problem)))


def seats_page(
    request: HttpRequest, league: League, tournament_id: UUID, number: int
) -> HttpResponse:
    context = _round(league, tournament_id, number)
    progress = context["named"].view.progress
    stage = progress.stage(number)
    others = set(rounds.may_be_seated(progress, stage)).difference(stage.present)
    unseated = sorted(context["named"].entrants(others), key=lambda each: sort_key(each.name))
    return show(request, league, "seats", title="Change the seats", unseated=unseated, **context)


def take_back_page(
    request: HttpRequest, league: League, tournament_id: UUID, number: int
) -> HttpResponse:
    context = _round(league, tournament_id, number)
    title = f"Take back {context['drawn'].in_a_sentence}"
    return show(request, league, "take_back", title=title, **context)


def lists_page(
    request: HttpRequest, league: League, tournament_id: UUID, number: int
) -> HttpResponse:
    context = _round(league, tournament_id, number)
    drawn = context["drawn"]
    seats = [(person.name, each.table.number) for each in drawn.tables for person in each.people]
    seats += [(person.name, "bye") for person in drawn.byes]
    seats.sort(key=lambda seat: sort_key(seat[0]))
    return show(request, league, "lists", title="Table lists", seats=seats, **context)


def slips_page(
    request: HttpRequest, league: League, tournament_id: UUID, number: int
) -> HttpResponse:
    context = _round(league, tournament_id, number)
    variant = context["night"].variant
    sheet = SCORE_SHEETS[variant.game](variant.parsed_rules())
    columns = sheet.rows[:MOST_COLUMNS]
    return show(
        request, league, "slips", title="Score slips", sheet=sheet, columns=columns, **context
    )


def _round(league: League, tournament_id: UUID, number: int) -> dict[str, Any]:
    night = night_or_404(league, tournament_id)
    named = NamedTournament(night, is_member=True)
    if (drawn := named.numbered(number)) is None:
        raise Http404("That round has not been drawn.")
    return {"night": night, "named": named, "drawn": drawn, "seen": seating_of(drawn.round)}
