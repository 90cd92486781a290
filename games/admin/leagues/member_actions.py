"""What can be done to a member or to those ticked: suspending, codes, deleting and the like."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from games.admin.forms import first_sent_at, reasons
from games.admin.leagues.claim_codes import Slip, hand_out, new_slip
from games.admin.leagues.pages import ask, list_of, posted, show, way_back
from games.admin.member_names import Names, name_of
from games.admin.scope import actor_of
from games.leagues.access import Actor
from games.leagues.members import memberships
from games.leagues.members.managers import set_manager
from games.leagues.members.memberships import delete_member
from games.models import Membership
from players.core.problems import Problem

Screen = admin.ModelAdmin[Any]
Ticked = QuerySet[Membership]
MOST_NAMED = 10


@admin.action(description="Approve, or lift a suspension", permissions=["change"])
def approve(screen: Screen, request: HttpRequest, ticked: Ticked) -> None:
    _for_each(screen, request, ticked, memberships.approve, "Made active")


@admin.action(description="Decline a request to join", permissions=["change"])
def decline(screen: Screen, request: HttpRequest, ticked: Ticked) -> None:
    _for_each(screen, request, ticked, memberships.decline, "Declined")


@admin.action(description="Suspend", permissions=["change"])
def suspend(screen: Screen, request: HttpRequest, ticked: Ticked) -> None:
    _for_each(screen, request, ticked, memberships.suspend, "Suspended")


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


def delete_page(request: HttpRequest, member: Membership) -> HttpResponse:
    name = name_of(member)

    def deed() -> str:
        delete_member(member, actor_of(request))
        return f"{name} is deleted."

    return ask(
        request,
        member.league,
        forms.Form(posted(request)),
        deed,
        title=f"Delete {name}",
        explanation="Only a member who never played can be deleted. They leave the league, with "
        "any claim code, bonus or penalty of theirs. This cannot be undone.",
        back=list_of(member.league, "membership"),
    )


def manager_page(request: HttpRequest, member: Membership, manages: bool) -> HttpResponse:
    name = name_of(member)

    def deed() -> str:
        set_manager(member, manages, actor_of(request))
        return f"{name} is {'a manager' if manages else 'no longer a manager'}."

    powers = (
        "From an app of their own, a manager can do what you do here: add members, enter and "
        "mend results, give penalties and change the settings. They cannot log in to these "
        "pages, or make another manager."
    )
    return ask(
        request,
        member.league,
        forms.Form(posted(request)),
        deed,
        title=f"Make {name} a manager" if manages else f"Stop {name} being a manager",
        explanation=powers if manages else "They stay a member, with their role and results.",
        back=way_back(request, reverse("admin:games_membership_change", args=[member.id])),
    )
