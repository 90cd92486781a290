"""The page from which a night is run. It offers whatever comes next."""

from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse

from games.admin.leagues.pages import ask, posted
from games.admin.leagues.shared_links import shared_path
from games.admin.scope import actor_of
from games.admin.tournaments.pages import night_or_404, page_of_night, show
from games.admin.tournaments.rounds import seating_of
from games.leagues.sharing_keys import Opens
from games.models import League, Table, Tournament
from games.pages.draws import Draw
from games.tournaments.lifecycle import cancel, finish
from players.names import isolated

#: A fixture list may have dozens of rounds under way.
ROUNDS_IN_VIEW = 2


def night_page(request: HttpRequest, league: League, tournament_id: UUID) -> HttpResponse:
    night = night_or_404(league, tournament_id)
    draw = Draw(night, inside=True)
    last = draw.rounds[-1] if draw.rounds else None
    draft = last if last and last.round.status == "draft" else None
    started = [each for each in draw.rounds if each is not draft]
    in_view = [each for each in started if str(each.round.number) == request.GET.get("round")]
    in_view = in_view or [each for each in started if each.tables_out][:ROUNDS_IN_VIEW]
    in_view = in_view or ([] if draft else started[-1:])
    by = actor_of(request)
    return show(
        request,
        league,
        "night",
        title=night.name,
        night=night,
        draw=draw,
        draft=draft,
        in_view=in_view,
        others=[each for each in started if each not in in_view],
        last=last,
        left_out=draw.people(draw.view.unseated),
        emptied=_emptied_tables(night, draw),
        seen=last and seating_of(last.round),
        can_drop=last and not any(each.table.match for each in last.tables),
        next_number=len(draw.rounds) + 1,
        cut_is_next=night.cut and len(draw.rounds) == night.rounds,
        screen=shared_path(league, Opens.SCREEN, by, "screen"),
        public_page=shared_path(league, Opens.PAGES, by, "tournament", night.id),
    )


def _emptied_tables(night: Tournament, draw: Draw) -> list[Table]:
    """Those left with fewer than two. No round lists them, but someone may yet turn up."""
    listed = {each.table.id for drawn in draw.rounds for each in drawn.tables}
    short = Table.objects.filter(round__tournament=night).exclude(absent_ids=[])
    return [table for table in short.select_related("round") if table.id not in listed]


def finish_page(request: HttpRequest, league: League, tournament_id: UUID) -> HttpResponse:
    night = night_or_404(league, tournament_id)

    def deed() -> str:
        finish(night, actor_of(request))
        return f"{isolated(night.name)} is finished."

    return ask(
        request,
        league,
        forms.Form(posted(request)),
        deed,
        title="Finish the night early",
        explanation="Whoever leads wins, and no more tables start. This cannot be undone.",
        back=page_of_night(night),
    )


def cancel_page(request: HttpRequest, league: League, tournament_id: UUID) -> HttpResponse:
    night = night_or_404(league, tournament_id)

    def deed() -> str:
        cancel(night, actor_of(request))
        return f"{isolated(night.name)} is called off."

    return ask(
        request,
        league,
        forms.Form(posted(request)),
        deed,
        title="Call off the night",
        explanation="It ends with no winner. The results so far stay. This cannot be undone.",
        back=page_of_night(night),
    )
