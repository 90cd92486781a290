"""Who runs a league: its organisers and their invitations, its managers and its programs."""

from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from games.admin.forms import first_sent_at
from games.admin.leagues.pages import ask, page_of, posted, show, submit
from games.admin.member_names import Names
from games.admin.scope import actor_of
from games.leagues.members.managers import create_league_token, league_tokens, revoke_league_token
from games.leagues.organisers import cancel_invitation, invite_organiser, open_invitations
from games.models import League
from games.pages.league_pages import address
from players.name_search import SearchKey
from players.names import LONGEST_NAME

MADE_ALREADY = "That was made already. If you missed it, end it below and make another."


class TokenForm(forms.Form):
    name = forms.CharField(
        label="The program's name",
        max_length=LONGEST_NAME,
        help_text="Such as Chat bot. The log of corrections gives this name for what it does.",
    )


def organisers_page(request: HttpRequest, league: League) -> HttpResponse:
    names = Names(league.id)
    managers = league.memberships.people().filter(manages=True).select_related("player").by_name()
    return show(
        request,
        league,
        "organisers",
        title="Who runs this league",
        tab="Organisers",
        organisers=league.organisers.order_by(SearchKey("username")),
        invitations=open_invitations(league).select_related("made_by"),
        managers=[(member, names.of_member(member)) for member in managers],
        tokens=league_tokens(league).select_related("player"),
    )


def invite_page(request: HttpRequest, league: League) -> HttpResponse:
    def link() -> str:
        secret = invite_organiser(league, actor_of(request))
        return address(request, reverse("admin:invitation", query={"key": secret}))

    return _make_a_secret(
        request,
        league,
        forms.Form(posted(request)),
        link,
        title="Invite a co-organiser",
        explanation="You get a link to send them. Whoever opens it can do all that you can in "
        "this league. It works once, for two days, and only while you are an organiser.",
        advice="Send this link to your co-organiser, and to nobody else.",
    )


def token_page(request: HttpRequest, league: League) -> HttpResponse:
    form = TokenForm(posted(request))
    return _make_a_secret(
        request,
        league,
        form,
        lambda: create_league_token(league, form.cleaned_data["name"], actor_of(request))[1],
        title="Make a league token",
        explanation="A token is a password for a program, such as a chat bot. With it, the "
        "program can add members, enter and mend results, and change this league's settings.",
        advice="Give this token to whoever sets up the program, and to nobody else.",
    )


def cancel_invitation_page(
    request: HttpRequest, league: League, invitation_id: int
) -> HttpResponse:
    invitation = get_object_or_404(open_invitations(league), id=invitation_id)

    def action() -> str:
        cancel_invitation(invitation, actor_of(request))
        return "The invitation is cancelled."

    return ask(
        request,
        league,
        forms.Form(posted(request)),
        action,
        title="Cancel this invitation",
        explanation="Its link stops working at once.",
        back=page_of(league, "organisers"),
    )


def revoke_token_page(request: HttpRequest, league: League, member_id: int) -> HttpResponse:
    program = get_object_or_404(league_tokens(league), id=member_id)

    def action() -> str:
        revoke_league_token(program, actor_of(request))
        return f"The token of {program} is revoked."

    return ask(
        request,
        league,
        forms.Form(posted(request)),
        action,
        title="Revoke this token",
        explanation=f"{program} is shut out at once. What it has entered stays.",
        back=page_of(league, "organisers"),
    )


def _make_a_secret(
    request: HttpRequest, league: League, form: forms.Form, make: Callable[[], str], **words: str
) -> HttpResponse:
    """The secret is in this one answer, and is kept nowhere."""
    back = page_of(league, "organisers")
    secret = submit(form, lambda: "" if first_sent_at(request) else make())
    if secret is None:
        return show(request, league, "ask", form=form, back=back, keyed=True, **words)
    if not secret:
        messages.warning(request, MADE_ALREADY)
        return redirect(back)
    return show(request, league, "secret", secret=secret, back=back, **words)
