"""What can be done to the ticked members. A member's own page posts to the same actions."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from games.admin.form_keys import first_sent_at
from games.admin.leagues.claim_codes import Slip, hand_out, new_slip
from games.admin.leagues.pages import show
from games.admin.naming import Names
from games.admin.refusals import reasons
from games.admin.scoping import actor_of
from games.leagues.members import services
from games.leagues.permissions import Actor
from games.models import Membership
from players.core.problems import Problem

Screen = admin.ModelAdmin[Any]
Ticked = QuerySet[Membership]
MOST_NAMED = 10


@admin.action(description="Approve, or lift a suspension", permissions=["change"])
def approve(screen: Screen, request: HttpRequest, ticked: Ticked) -> None:
    _for_each(screen, request, ticked, services.approve, "Made active")


@admin.action(description="Decline a request to join", permissions=["change"])
def decline(screen: Screen, request: HttpRequest, ticked: Ticked) -> None:
    _for_each(screen, request, ticked, services.decline, "Declined")


@admin.action(description="Suspend", permissions=["change"])
def suspend(screen: Screen, request: HttpRequest, ticked: Ticked) -> None:
    _for_each(screen, request, ticked, services.suspend, "Suspended")


@admin.action(description="Make new claim codes", permissions=["change"])
def new_claim_codes(screen: Screen, request: HttpRequest, ticked: Ticked) -> HttpResponse | None:
    leagues = {member.league for member in ticked}
    if len(leagues) != 1:
        messages.error(request, "Tick members of one league.")
        return None
    league, answer = leagues.pop(), request.POST.get("answer")
    names = Names(league.id)
    waiting = [names.of_member(member) for member in ticked if member.claim_digest]
    if waiting and not answer:
        return show(
            request,
            league,
            "replace_codes",
            title="Make new claim codes",
            tab="Members",
            waiting=_named(waiting),
            others=len(ticked) - len(waiting),
            sent={
                name: request.POST.getlist(name) for name in ("_selected_action", "select_across")
            },
        )
    if first_sent_at(request):
        return hand_out(request, league, [])
    slips: list[Slip] = []
    _for_each(
        screen,
        request,
        ticked if answer == "replace" else ticked.filter(claim_digest=""),
        lambda member, by: slips.append(new_slip(member, by, names)),
        "New claim code",
    )
    return hand_out(request, league, slips) if slips else None


def _for_each(
    screen: Screen,
    request: HttpRequest,
    ticked: Ticked,
    deed: Callable[[Membership, Actor], object],
    outcome: str,
) -> None:
    names, done, refusals = Names(*{member.league_id for member in ticked}), [], []
    for member in ticked:
        name = names.of_member(member)
        try:
            deed(member, actor_of(request))
        except Problem as problem:
            refusals.append(f"{name}: {' '.join(reasons(problem))}")
        else:
            done.append(name)
            if member.id:
                screen.log_change(request, member, f"{outcome}.")
    for refusal in refusals[:MOST_NAMED]:
        messages.error(request, refusal)
    if done:
        messages.success(request, f"{outcome}: {_named(done)}.")


def _named(names: list[str]) -> str:
    return ", ".join(names) if len(names) <= MOST_NAMED else f"{len(names)} members"


ACTIONS = [approve, decline, suspend, new_claim_codes]
