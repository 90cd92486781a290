"""A league's nights and cups: those to come, past winners, and each one's rounds and result."""

from math import ceil
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from games.models import League, Tournament
from games.pages import programme
from games.pages.league_pages import address, key_query, league_page, show
from games.pages.named_rounds import NamedTournament

TAB = "Nights and cups"
WINNERS_A_PAGE = 50
SEATS_A_PAGE = 1000


def check_in_path(tournament: Tournament) -> str:
    """A plain link, which grants nothing."""
    return f"{reverse('play')}#/tournament/{tournament.id}?league={tournament.league.slug}"


@league_page
def tournaments_page(request: HttpRequest, league: League) -> HttpResponse:
    page = Paginator(programme.past(league), WINNERS_A_PAGE).get_page(request.GET.get("page"))
    feed = address(request, reverse("calendar", args=[league.slug]) + key_query(request, league))
    return show(
        request,
        league,
        "pages/tournaments.html",
        tab=TAB,
        running=programme.running(league),
        to_come=programme.to_come(league),
        page=page,
        past=programme.with_winners(league, page.object_list, is_member=False),  # type: ignore[arg-type]
        feed=feed,
        subscription=f"webcal:{feed.partition(':')[2]}",
    )


@league_page
def tournament_page(request: HttpRequest, league: League, tournament_id: UUID) -> HttpResponse:
    tournament = get_object_or_404(league.tournaments.select_related("variant"), id=tournament_id)
    named = NamedTournament(tournament, is_member=False)
    before_the_cut = [each for each in named.rounds if not each.round.knockout]
    rounds = Paginator(before_the_cut, ceil(SEATS_A_PAGE / max(1, len(named.names))))
    return show(
        request,
        league,
        "pages/tournament.html",
        tab=TAB,
        tournament=tournament,
        named=named,
        page=rounds.get_page(request.GET.get("page")),
        check_in=check_in_path(tournament),
    )
