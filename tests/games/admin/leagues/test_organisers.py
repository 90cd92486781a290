import html
import re

from django.test import Client

from tests.games.admin.leagues.test_members import MEMBERS
from tests.games.admin.staff import ACCOUNTS, link, listed, organiser_of, superuser, words

NEW_LOGIN = {"login": "olive", "password": "three is nothing", "again": "three is nothing"}


def secret_on(response):
    return html.unescape(re.search(r'id="secret">([^<]+)<', response.text)[1])


def invitation(organiser):
    return secret_on(organiser.post(f"{organiser.home}/invite/"))


def test_a_link_makes_one_co_organiser_with_a_new_login(club, organiser):
    address, guest = invitation(organiser), Client()
    assert club.league.name in words(guest.get(address))
    assert "differ" in words(guest.post(address, NEW_LOGIN | {"again": "other"}))
    assert "is taken" in words(guest.post(address, NEW_LOGIN | {"login": organiser.user.username}))
    assert "You are an organiser" in words(guest.post(address, NEW_LOGIN, follow=True))
    assert Client().post(address, NEW_LOGIN | {"login": "second"}).status_code == 404
    assert club.league.organisers.count() == 2
    assert "Organiser added The login olive." in words(guest.get("/admin/games/correction/"))


def test_someone_who_has_a_login_accepts_only_by_a_post(club, organiser):
    address, other = invitation(organiser), organiser_of()
    other.get(address)
    assert not other.user.leagues.exists()
    other.post(address)
    assert other.user.leagues.get() == club.league


def test_a_link_dies_when_it_is_cancelled_or_its_maker_is_removed(organiser):
    cancelled = invitation(organiser)
    organiser.post(link(organiser.get(f"{organiser.home}/organisers/"), "Cancel"))
    orphaned = invitation(organiser)
    assert [Client().get(each).status_code for each in (cancelled, orphaned)] == [404, 200]
    superuser().post(f"{ACCOUNTS}{organiser.user.id}/change/", {"username": "o", "is_active": "on"})
    assert Client().get(orphaned).status_code == 404


def test_a_league_token_is_made_once_is_in_no_list_of_members_and_is_revoked(club, organiser):
    path, sent = f"{organiser.home}/token/", {"name": "Chat bot", "form_key": "a" * 32}
    token = secret_on(organiser.post(path, sent))
    again = organiser.post(path, sent, follow=True)
    assert words(again).count("Chat bot") == 1
    assert token not in again.text
    assert listed(organiser, MEMBERS) == []
    program = Client(headers={"Authorization": f"Bearer {token}"})
    assert program.get(f"/api/v1{club.path}").status_code == 200
    organiser.post(link(again, "Revoke"))
    assert program.get(f"/api/v1{club.path}").status_code == 401
    assert "League token revoked Chat bot" in words(organiser.get("/admin/games/correction/"))


def test_a_member_with_an_account_is_made_a_manager_and_unmade(club, organiser):
    club.account("Cy")
    assert "has an account" in words(organiser.post(f"{MEMBERS}{club['Ada'].id}/make-manager/"))
    organiser.post(link(organiser.get(f"{MEMBERS}{club['Cy'].id}/change/"), "Make a manager"))
    assert club["Cy"].manages
    organiser.post(link(organiser.get(f"{organiser.home}/organisers/"), "Stop"))
    assert not club["Cy"].manages


def test_the_login_page_says_whom_to_ask_about_a_password(db):
    assert "Ask whoever runs this server" in words(Client().get("/admin/login/"))
