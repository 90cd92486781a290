"""One-time links by which an organiser adds another."""

import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.leagues.changes import changing
from games.leagues.organisers import add_organiser, login_named, new_login
from games.leagues.permissions import Actor, By, Power
from games.models import Correction, League
from games.models.organiser_invitation import OrganiserInvitation
from players.core.problems import Forbidden, Invalid, LimitReached, NotFound

LASTS = timedelta(days=2)
MOST_INVITATIONS = 10


def invite_organiser(league: League, by: By) -> str:
    """The link's secret, which cannot be had again."""
    with changing(league.id, by, Power.ORGANISE) as edit:
        if edit.actor.user_id is None:
            raise Forbidden("A link is made by an account of the admin. Sign in there.")
        league.invitations.exclude(id__in=open_invitations(league).values("id")).delete()
        if league.invitations.count() >= MOST_INVITATIONS:
            raise LimitReached(f"A league has at most {MOST_INVITATIONS} links. Cancel one first.")
        secret = secrets.token_urlsafe(24)
        league.invitations.create(
            digest=_digest(secret), made_by_id=edit.actor.user_id, expires_at=timezone.now() + LASTS
        )
        edit.log(Correction.Kind.INVITE)
    return secret


def open_invitations(league: League) -> QuerySet[OrganiserInvitation]:
    return _open().filter(league=league)


def cancel_invitation(invitation: OrganiserInvitation, by: By) -> None:
    with changing(invitation.league_id, by, Power.ORGANISE) as edit:
        if OrganiserInvitation.objects.filter(id=invitation.id).delete()[0]:
            edit.log(Correction.Kind.UNINVITE, note=f"{invitation}.")


def invitation_with(secret: str) -> OrganiserInvitation:
    if (invitation := _open().filter(digest=_digest(secret)).first()) is None:
        raise NotFound("This link has been used, cancelled or has run out. Ask for a new one.")
    return invitation


def accept_invitation(
    secret: str, *, user: User | None = None, login: str = "", password: str = ""
) -> User:
    """As an account that has signed in, or else with a new login."""
    invitation = invitation_with(secret)
    if user is None and login_named(login):
        raise Invalid.at("login", detail="That login is taken. Choose another, or sign in first.")
    user = user or new_login(login, password)
    with changing(invitation.league_id, Actor.of_user(invitation.made_by), power=None) as edit:
        invitation_with(secret).delete()
        add_organiser(edit, invitation.league, user)
    return user


def _open() -> QuerySet[OrganiserInvitation]:
    """Those that have time left, and whose maker still runs the league."""
    organised = League.organisers.through.objects.filter(
        league=OuterRef("league"), user=OuterRef("made_by")
    )
    return OrganiserInvitation.objects.filter(
        Exists(organised) | Q(made_by__is_superuser=True),
        made_by__is_active=True,
        expires_at__gt=timezone.now(),
    ).select_related("league", "made_by")


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
