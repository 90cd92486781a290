"""Deleting a member, and making or unmaking a manager."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from games.admin.leagues.pages import ask, list_of, posted, way_back
from games.admin.naming import name_of
from games.admin.scoping import actor_of
from games.leagues.members.managers import set_manager
from games.leagues.members.services import delete_member
from games.models import Membership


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
