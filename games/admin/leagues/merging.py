"""Making one member of two that are the same person, and taking that back."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from games.admin.leagues.pages import ask, list_of, posted, reason_field
from games.leagues.members.merges import merge, unmerge
from games.models import Membership


class UnmergeForm(forms.Form):
    reason = reason_field(required=False)


class MergeForm(UnmergeForm):
    into = forms.ModelChoiceField(Membership.objects.none(), label="Is the same person as")
    field_order = ["into"]


@admin.action(description="Merge two that are one person", permissions=["change"])
def merge_two(screen: Any, request: HttpRequest, ticked: QuerySet[Membership]) -> Any:
    match list(ticked.order_by("id")[:3]):
        case [older, newer] if older.league_id == newer.league_id:
            page = reverse("admin:games_membership_merge", args=[newer.id])
            return redirect(f"{page}?into={older.id}")
    messages.error(request, "Tick exactly two members of one league.")
    return None


def merge_page(request: HttpRequest, duplicate: Membership) -> HttpResponse:
    league = duplicate.league
    form = MergeForm(posted(request), initial={"into": request.GET.get("into")})
    others = league.memberships.admitted().exclude(id=duplicate.id).select_related("player")
    form.fields["into"].queryset = others.order_by("player__name")  # type: ignore[attr-defined]

    def deed() -> str:
        given = form.cleaned_data
        stays = merge(duplicate, given["into"], request.user.get_username(), given["reason"])
        return f"Merged. All their results now belong to {stays}."

    return ask(
        request,
        league,
        form,
        deed,
        title=f"Merge {duplicate}",
        explanation="The two become one member, with all the results of both. The one that you "
        "choose here stays, unless only the other has an account. You can undo this later.",
        back=list_of(league, "membership"),
    )


def unmerge_page(request: HttpRequest, duplicate: Membership) -> HttpResponse:
    form = UnmergeForm(posted(request))

    def deed() -> str:
        unmerge(duplicate, request.user.get_username(), form.cleaned_data["reason"])
        return f"{duplicate} is a member of their own again."

    return ask(
        request,
        duplicate.league,
        form,
        deed,
        title=f"Undo the merge of {duplicate}",
        explanation="They get back the results that they had before the merge.",
        back=list_of(duplicate.league, "membership"),
    )
