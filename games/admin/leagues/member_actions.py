"""What can be done to a member or to those ticked: suspending, codes, deleting, merging."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from games.admin.forms import first_sent_at, reasons, show_refusal
from games.admin.leagues.claim_codes import Slip, hand_out, new_slip
from games.admin.leagues.member_field import MemberField, Offered
from games.admin.leagues.pages import ask, list_of, posted, reason_field, show, way_back
from games.admin.member_names import Names, name_of
from games.admin.scope import actor_of
from games.leagues.access import Actor
from games.leagues.members import memberships
from games.leagues.members.managers import set_manager
from games.leagues.members.memberships import delete_member
from games.leagues.members.merges import merge, preview_merge, preview_unmerge, unmerge
from games.models import Membership
from players.core.problems import Problem

Screen = admin.ModelAdmin[Any]
Ticked = QuerySet[Membership]
MOST_NAMED = 10
NOT_OFFERED = "That member has been merged already, or has gone. Choose one of these members."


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
    action: Callable[[Membership, Actor], object],
    outcome: str,
) -> None:
    names, done, refusals = Names(*{member.league_id for member in ticked}), [], []
    for member in ticked:
        name = names.of_member(member)
        try:
            action(member, actor_of(request))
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


def delete_page(request: HttpRequest, member: Membership) -> HttpResponse:
    name = name_of(member)

    def action() -> str:
        delete_member(member, actor_of(request))
        return f"{name} is deleted."

    return ask(
        request,
        member.league,
        forms.Form(posted(request)),
        action,
        title=f"Delete {name}",
        explanation="Only a member who never played can be deleted. They leave the league, with "
        "any claim code, bonus or penalty of theirs. This cannot be undone.",
        back=list_of(member.league, "membership"),
    )


def manager_page(request: HttpRequest, member: Membership, manages: bool) -> HttpResponse:
    name = name_of(member)

    def action() -> str:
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
        action,
        title=f"Make {name} a manager" if manages else f"Stop {name} being a manager",
        explanation=powers if manages else "They stay a member, with their role and results.",
        back=way_back(request, reverse("admin:games_membership_change", args=[member.id])),
    )


class ReasonForm(forms.Form):
    reason = reason_field(required=False)


@admin.action(description="Merge two that are one person", permissions=["change"])
def merge_two(screen: Screen, request: HttpRequest, ticked: Ticked) -> Any:
    match list(ticked.order_by("id")[:3]):
        case [older, newer] if older.league_id == newer.league_id:
            page = reverse("admin:games_membership_merge", args=[newer.id])
            return redirect(f"{page}?into={older.id}")
    messages.error(request, "Tick exactly two members of one league.")
    return None


ACTIONS = [approve, decline, suspend, new_claim_codes, merge_two]


class MergeForm(forms.Form):
    def __init__(self, duplicate: Membership, data: Any) -> None:
        super().__init__(data)
        others = Offered(
            duplicate.league, lambda each: not each.is_erased and each.member_id != duplicate.id
        )
        self.fields["into"] = MemberField(others, NOT_OFFERED, label="Is the same person as")


def merge_page(request: HttpRequest, duplicate: Membership) -> HttpResponse:
    """First whom to merge them with, then what that will do."""
    league, names = duplicate.league, Names(duplicate.league_id)
    title, back = f"Merge {names.of_member(duplicate)}", list_of(league, "membership")
    asked = request.POST if "into" in request.POST else request.GET
    whom = MergeForm(duplicate, asked if asked.keys() & {"into", "into_name"} else None)
    if not whom.is_valid():
        return show(request, league, "merge", title=title, form=whom, back=back)
    into = get_object_or_404(league.memberships, id=whom.cleaned_data["into"].member_id)
    try:
        plan = preview_merge(duplicate, into, actor_of(request))
    except Problem as problem:
        show_refusal(whom, problem)
        return show(request, league, "merge", title=title, form=whom, back=back)
    form = ReasonForm(posted(request))

    def action() -> str:
        stays = merge(duplicate, into, actor_of(request), form.cleaned_data["reason"])
        return f"Merged. All their results now belong to {name_of(stays)}."

    return ask(
        request,
        league,
        form,
        action,
        title=title,
        explanation=f"{names.of_member(plan.goes)} and {names.of_member(plan.stays)} become one "
        "member, with all the results of both. You can undo this later.",
        consequences=plan.consequences,
        back=back,
    )


def unmerge_page(request: HttpRequest, duplicate: Membership) -> HttpResponse:
    form, back = ReasonForm(posted(request)), list_of(duplicate.league, "membership")
    try:
        consequences = preview_unmerge(duplicate)
    except Problem as problem:
        messages.error(request, problem.detail)
        return redirect(back)

    def action() -> str:
        unmerge(duplicate, actor_of(request), form.cleaned_data["reason"])
        return f"{name_of(duplicate)} is a member of their own again."

    return ask(
        request,
        duplicate.league,
        form,
        action,
        title=f"Undo the merge of {name_of(duplicate)}",
        explanation="The one member becomes two again.",
        consequences=consequences,
        back=back,
    )
