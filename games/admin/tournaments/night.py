"""The page from which a night is run, which offers whatever comes next; and ending the night."""

from collections.abc import Callable, Iterator
from typing import NamedTuple
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse

from games.admin.leagues.pages import ask, posted
from games.admin.leagues.shared_links import shared_path
from games.admin.scope import actor_of
from games.admin.tournaments.pages import night_or_404, page_of_night, show
from games.admin.tournaments.rounds import seating_of
from games.leagues.access import Actor
from games.leagues.sharing_keys import Opens
from games.models import League, Table, Tournament
from games.pages.named_rounds import NamedRound, NamedTournament, Person
from games.tournaments.corrections import obstacle_to
from games.tournaments.lifecycle import cancel, finish, reopen
from games.tournaments.newcomers import newcomers_to
from games.tournaments.seats import misplaced_in
from games.tournaments.standings import lost_the_lot, winners, withdrawn_leaders
from players.names import isolated

#: A fixture list may have dozens of rounds under way.
ROUNDS_IN_VIEW = 2


def night_page(request: HttpRequest, league: League, tournament_id: UUID) -> HttpResponse:
    night = night_or_404(league, tournament_id)
    named, by = NamedTournament(night, is_member=True), actor_of(request)
    progress, last = named.view.progress, named.rounds[-1] if named.rounds else None
    draft = last if last and last.round.status == "draft" else None
    started = [each for each in named.rounds if each is not draft]
    in_view = [each for each in started if str(each.round.number) == request.GET.get("round")]
    in_view = in_view or [each for each in started if each.tables_out][:ROUNDS_IN_VIEW]
    in_view = in_view or ([] if draft else started[-1:])
    has_winners = night.status == Tournament.Status.FINISHED
    return show(
        request,
        league,
        "night",
        title=night.name,
        night=night,
        named=named,
        draft=draft,
        in_view=in_view,
        others=[each for each in started if each not in in_view],
        last=last,
        left_out=named.people(named.view.unseated),
        lost_the_lot=named.entrants(lost_the_lot(progress)),
        emptied=_emptied_tables(named),
        wrong_seats=[] if night.status == night.Status.CANCELLED else list(_wrong_seats(named)),
        withdrawn_leaders=named.entrants(withdrawn_leaders(progress) if has_winners else []),
        newcomers=[] if night.is_over else newcomers_to(league),
        seen=last and seating_of(last.round),
        can_drop=last and not progress.stages[-1].has_a_match,
        next_number=len(named.rounds) + 1,
        cut_is_next=night.cut and len(named.rounds) == night.rounds,
        screen=shared_path(league, Opens.SCREEN, by, "screen"),
        public_page=shared_path(league, Opens.PAGES, by, "tournament", night.id),
    )


def _emptied_tables(named: NamedTournament) -> list[tuple[int, Table]]:
    """Tables left with under two players. No round lists them, but someone may yet turn up."""
    return [
        (stage.round.number, sitting.table)
        for stage in named.view.progress.started
        for sitting in stage.sittings
        if sitting.table.absent_ids and not sitting.is_a_contest
    ]


class WrongSeat(NamedTuple):
    drawn: NamedRound | None
    right: Person
    wrong: Person | None
    obstacle: str | None
    #: The wrong player's.
    table: Table | None


def _wrong_seats(named: NamedTournament) -> Iterator[WrongSeat]:
    """Where an amendment could not seat whoever now goes on."""
    progress = named.view.progress
    for stage in progress.knockout:
        for move in misplaced_in(progress, stage):
            if move.right and move.right in progress.active:
                sitting = stage.sitting_of(move.wrong or 0)
                yield WrongSeat(
                    named.numbered(stage.round.number),
                    named.entrants([move.right])[0],
                    named.entrants([move.wrong])[0] if move.wrong else None,
                    obstacle_to(progress, stage, move),
                    sitting.table if sitting else None,
                )


def finish_page(request: HttpRequest, league: League, tournament_id: UUID) -> HttpResponse:
    night = night_or_404(league, tournament_id)
    named = NamedTournament(night, is_member=True)
    leaders = [isolated(each.name) for each in named.entrants(winners(named.view.progress))]
    outcome = "Nobody leads, so there will be no winner."
    if len(leaders) > 1:
        outcome = f"{', '.join(leaders[:-1])} and {leaders[-1]} are level, and will share the win."
    elif leaders:
        outcome = f"{leaders[0]} leads, and will win."
    if any(table.status == "playing" for _, table in named.view.tables_out):
        outcome += " A match on phones is played out and counts, so that may change."
    if night.reports.pending().exists():
        outcome += " Members' reports that still wait are rejected, so confirm them first."
    explanation = f"{outcome} No more tables start. You can reopen the night afterwards."
    return _ask(request, night, finish, "Finish the night", explanation, "is finished")


def cancel_page(request: HttpRequest, league: League, tournament_id: UUID) -> HttpResponse:
    explanation = "It ends with no winner. The results so far stay. You can reopen it afterwards."
    night = night_or_404(league, tournament_id)
    return _ask(request, night, cancel, "Call off the night", explanation, "is called off")


def reopen_page(request: HttpRequest, league: League, tournament_id: UUID) -> HttpResponse:
    explanation = (
        "It has no winner until it finishes again. You can then bring back someone who withdrew, "
        "play the tables that are left, or add rounds."
    )
    night = night_or_404(league, tournament_id)
    return _ask(request, night, reopen, "Reopen the night", explanation, "is reopened")


def _ask(
    request: HttpRequest,
    night: Tournament,
    service: Callable[[Tournament, Actor], None],
    title: str,
    explanation: str,
    done: str,
) -> HttpResponse:
    def action() -> str:
        service(night, actor_of(request))
        return f"{isolated(night.name)} {done}."

    form, back = forms.Form(posted(request)), page_of_night(night)
    return ask(request, night.league, form, action, title=title, explanation=explanation, back=back)
