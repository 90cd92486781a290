"""A league's organisers: their logins, appointing and removing them, and one-time invitations."""

import hashlib
import secrets
from collections.abc import Iterable
from datetime import timedelta

from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.leagues.access import Actor, Power, check_may
from games.leagues.changes import LockedLeague, changing
from games.leagues.members.claims import cancel_orphaned_codes
from games.models import Correction, League
from games.models.league import OrganiserInvitation
from players.core.problems import Forbidden, Invalid, LimitReached, NotFound

LONGEST_LOGIN = 150
SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 200


def appoint_organiser(league: League, login: str, password: str, by: Actor) -> User:
    """A login that exists takes no password. A new one is made, and needs one."""
    check_may(by, Power.RUN_SERVER)
    user = check_login(login, password) or new_login(login, password)
    with changing(league.id, by, Power.RUN_SERVER) as edit:
        add_organiser(edit, league, user)
    return user


def set_organisers(league: League, users: Iterable[User], by: Actor) -> None:
    with changing(league.id, by, Power.RUN_SERVER) as edit:
        wanted = list(users)
        for user in league.organisers.exclude(id__in=[user.id for user in wanted]):
            _remove_organiser(edit, league, user)
        for user in wanted:
            add_organiser(edit, league, user)


@transaction.atomic
def set_leagues(user: User, leagues: Iterable[League], by: Actor) -> None:
    check_may(by, Power.RUN_SERVER)
    wanted = set(leagues)
    for league in sorted(wanted ^ set(user.leagues.all()), key=lambda league: league.id):
        with changing(league.id, by, Power.RUN_SERVER) as edit:
            (add_organiser if league in wanted else _remove_organiser)(edit, league, user)
    if not user.is_superuser:
        OrganiserInvitation.objects.filter(made_by=user).exclude(league__in=wanted).delete()
    if not user.is_active:
        OrganiserInvitation.objects.filter(made_by=user).delete()


def check_login(login: str, password: str) -> User | None:
    """The account that has this login, or None if it is free and the password will do for it."""
    user = login_named(login)
    if user and password:
        raise Invalid.at(
            "password",
            detail=f"The login {login} exists already. Leave the password empty to make that "
            "person an organiser, or choose another login.",
        )
    if user is None:
        _check_password(login, password)
    return user


def login_named(login: str) -> User | None:
    login = User.normalize_username(login)
    try:
        User._meta.get_field("username").clean(login, None)
    except ValidationError:
        detail = f"Give a login of up to {LONGEST_LOGIN} letters, digits and @ . + - _, no spaces."
        raise Invalid.at("login", detail=detail) from None
    return User.objects.filter(username__iexact=login).first()


def new_login(login: str, password: str) -> User:
    """Not yet saved. Hashing is slow, so it is done before any league is locked."""
    _check_password(login, password)
    user = User(username=User.normalize_username(login))
    user.set_password(password)
    return user


def add_organiser(edit: LockedLeague, league: League, user: User) -> None:
    user.is_staff = True
    try:
        with transaction.atomic():
            user.save(update_fields=["is_staff"] if user.pk else None)
    except IntegrityError:
        raise Invalid.at(
            "login", detail="That login has just been taken. Choose another."
        ) from None
    if not league.organisers.filter(id=user.id).exists():
        league.organisers.add(user)
        edit.log(Correction.Kind.ORGANISER, note=f"The login {user.username}.")


def _remove_organiser(edit: LockedLeague, league: League, user: User) -> None:
    league.organisers.remove(user)
    league.invitations.filter(made_by=user).delete()
    note = f"The login {user.username}. {cancel_orphaned_codes(league.id, user.username)}"
    edit.log(Correction.Kind.UNORGANISER, note=note.strip())


def _check_password(login: str, password: str) -> None:
    if not password:
        raise Invalid.at("password", detail=f"The login {login} is new, so it needs a password.")
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        detail = f"Give a password of {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters."
        raise Invalid.at("password", detail=detail)
    try:
        validate_password(password, User(username=login))
    except ValidationError as error:
        raise Invalid.at("password", detail=" ".join(error.messages)) from None


LASTS = timedelta(days=2)
MOST_INVITATIONS = 10


def invite_organiser(league: League, by: Actor) -> str:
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


def cancel_invitation(invitation: OrganiserInvitation, by: Actor) -> None:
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
