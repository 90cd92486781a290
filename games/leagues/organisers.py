"""Appointing and removing a league's organisers, and making their logins."""

from collections.abc import Iterable

from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from games.leagues.changes import LeagueEdit, changing
from games.leagues.permissions import By, Power, check_may
from games.models import Correction, League
from games.models.organiser_invitation import OrganiserInvitation
from players.core.problems import Invalid

LONGEST_LOGIN = 150
SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 200


def appoint_organiser(league: League, login: str, password: str, by: By) -> User:
    """A login that exists takes no password. A new one is made, and needs one."""
    check_may(by, Power.RUN_SERVER)
    user = check_login(login, password) or new_login(login, password)
    with changing(league.id, by, Power.RUN_SERVER) as edit:
        add_organiser(edit, league, user)
    return user


def set_organisers(league: League, users: Iterable[User], by: By) -> None:
    with changing(league.id, by, Power.RUN_SERVER) as edit:
        wanted = list(users)
        for user in league.organisers.exclude(id__in=[user.id for user in wanted]):
            _remove_organiser(edit, league, user)
        for user in wanted:
            add_organiser(edit, league, user)


@transaction.atomic
def set_leagues(user: User, leagues: Iterable[League], by: By) -> None:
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


def add_organiser(edit: LeagueEdit, league: League, user: User) -> None:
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


def _remove_organiser(edit: LeagueEdit, league: League, user: User) -> None:
    league.organisers.remove(user)
    league.invitations.filter(made_by=user).delete()
    edit.log(Correction.Kind.UNORGANISER, note=f"The login {user.username}.")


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
