"""Making one member of two that are the same person, and taking that back."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from games.admin.forms import reasons
from games.admin.leagues.pages import ask, list_of, posted, reason_field, show
from games.admin.member_names import Names, name_of
from games.admin.scope import actor_of
from games.leagues.members.merges import merge, preview_merge, preview_unmerge, unmerge
from games.models import Membership
from players.core.problems import Problem

NOT_OFFERED = "That member has been merged already, or has gone. Choose one of these members."


class ReasonForm(forms.Form):
    reason = reason_field(required=False)


@admin.action(description="Merge two that are one person", permissions=["change"])
def merge_two(screen: Any, request: HttpRequest, ticked: QuerySet[Membership]) -> Any:
    match list(ticked.order_by("id")[:3]):
        case [older, newer] if older.league_id == newer.league_id:
            page = reverse("admin:games_membership_merge", args=[newer.id])
            return redirect(f"{page}?into={older.id}")
    messages.error(request, "Tick exactly two members of one league.")
    return None


def merge_page(request: HttpRequest, duplicate: Membership) -> HttpResponse:
    """First whom to merge them with, then what that will do."""
    league, names = duplicate.league, Names(duplicate.league_id)
    others = league.memberships.listed().filter(player__erased_at=None).exclude(id=duplicate.id)
    offered = {str(other.id): other for other in others.select_related("player").by_name()}
    chosen = request.POST.get("into") or request.GET.get("into", "")
    title, back = f"Merge {names.of_member(duplicate)}", list_of(league, "membership")
    plan, faults = None, [NOT_OFFERED] if chosen else []
    try:
        if chosen in offered:
            plan = preview_merge(duplicate, offered[chosen], actor_of(request))
    except Problem as problem:
        faults = reasons(problem)
    if plan is None:
        choices = names.choices(offered.values())
        context = {"faults": faults, "choices": choices, "chosen": chosen, "back": back}
        return show(request, league, "merge", title=title, **context)
    form = ReasonForm(posted(request))

    def deed() -> str:
        stays = merge(duplicate, offered[chosen], actor_of(request), form.cleaned_data["reason"])
        return f"Merged. All their results now belong to {name_of(stays)}."

    return ask(
        request,
        league,
        form,
        deed,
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

    def deed() -> str:
        unmerge(duplicate, actor_of(request), form.cleaned_data["reason"])
        return f"{name_of(duplicate)} is a member of their own again."

    return ask(
        request,
        duplicate.league,
        form,
        deed,
        title=f"Undo the merge of {name_of(duplicate)}",
        explanation="The one member becomes two again.",
        consequences=consequences,
        back=back,
    )
