from datetime import timedelta

import pytest
from django.contrib.auth import authenticate
from django.contrib.auth.models import User
from django.db.models import F

from games.leagues import organisers
from games.leagues.access import Actor
from games.leagues.organisers import (
    accept_invitation,
    appoint_organiser,
    cancel_invitation,
    invitation_with,
    invite_organiser,
    set_leagues,
    set_organisers,
)
from games.models.league import OrganiserInvitation
from players.core.problems import LimitReached, NotFound
from tests.games.leagues.club import refused_at

PASSWORD = "three is nothing"


def test_appointing_makes_a_login_and_never_replaces_a_password(club, open_club):
    olive = appoint_organiser(club.league, "olive", PASSWORD, Actor.operator("root"))
    assert (olive.is_staff, olive.is_superuser) == (True, False)
    for login, password, field in [
        ("Olive", "another password", "password"),
        ("new", "", "password"),
        ("new", "short", "password"),
        ("two words", PASSWORD, "login"),
        ("", PASSWORD, "login"),
        ("\0", PASSWORD, "login"),
    ]:
        assert (
            refused_at(appoint_organiser, open_club.league, login, password, Actor.operator("root"))
            == field
        )
    assert appoint_organiser(open_club.league, "Olive", "", Actor.operator("root")) == olive
    assert authenticate(username="olive", password=PASSWORD).leagues.count() == 2


def test_a_link_is_stored_hashed_is_logged_and_works_once(club):
    secret = invite_organiser(club.league, club.organiser())
    assert secret not in str(list(OrganiserInvitation.objects.values()))
    assert refused_at(accept_invitation, secret, login="OLGA", password=PASSWORD) == "login"
    assert refused_at(accept_invitation, secret, login="omar", password="short") == "password"
    omar = accept_invitation(secret, login="omar", password=PASSWORD)
    assert (list(omar.leagues.all()), omar.is_staff) == ([club.league], True)
    assert club.logged("kind", "by", "note") == [
        ("invite", "olga", ""),
        ("organiser", "olga", "The login omar."),
    ]
    with pytest.raises(NotFound):
        accept_invitation(secret, login="another", password=PASSWORD)


def test_an_organiser_of_another_league_accepts_as_themselves(club, open_club):
    omar = User.objects.get(id=open_club.organiser("omar").user_id)
    accept_invitation(invite_organiser(club.league, club.organiser()), user=omar)
    assert omar.leagues.count() == 2


def removed_and_put_back(league, olga):
    set_organisers(league, [], Actor.operator("root"))
    set_organisers(league, [olga], Actor.operator("root"))


def shut_out_and_let_back(league, olga):
    for olga.is_active in (False, True):
        olga.save()
        set_leagues(olga, [league], Actor.operator("root"))


ENDS = {
    "two days pass": lambda league, _: league.invitations.update(
        expires_at=F("expires_at") - timedelta(days=2)
    ),
    "it is cancelled": lambda league, _: cancel_invitation(
        league.invitations.get(), Actor.operator("root")
    ),
    "its maker loses the league": lambda _, olga: set_leagues(olga, [], Actor.operator("root")),
    "its maker is taken off directly": lambda league, _: league.organisers.clear(),
    "its maker is shut out": lambda *_: User.objects.update(is_active=False),
    "its maker is deleted": lambda _, olga: olga.delete(),
    "its maker is removed and put back": removed_and_put_back,
    "its maker is shut out and let back": shut_out_and_let_back,
}


@pytest.mark.parametrize("end", ENDS)
def test_a_link_dies_when(club, end):
    secret = invite_organiser(club.league, club.organiser())
    assert invitation_with(secret).league == club.league
    ENDS[end](club.league, User.objects.get())
    with pytest.raises(NotFound):
        accept_invitation(secret, login="omar", password=PASSWORD)
    assert not User.objects.filter(username="omar").exists()


def test_a_league_has_only_so_many_open_links(club, monkeypatch):
    monkeypatch.setattr(organisers, "MOST_INVITATIONS", 1)
    olga = club.organiser()
    invite_organiser(club.league, olga)
    with pytest.raises(LimitReached):
        invite_organiser(club.league, olga)
    club.league.invitations.update(expires_at=F("created_at"))
    invite_organiser(club.league, olga)
