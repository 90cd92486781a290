import pytest
from django.contrib.auth import authenticate
from django.contrib.auth.models import User
from playwright.sync_api import expect

from games.leagues.corrections import void
from games.leagues.members.claims import issue_claim_code
from games.leagues.members.memberships import delete_member
from games.models import League
from tests.games.admin.leagues.walk import Inputs
from tests.games.admin.staff import superuser, words
from tests.support.browser import log_in
from tests.support.factories import OLGA, LeagueFactory, VariantFactory

ADD = "/admin/games/league/add/"
LEAGUE = {"name": "Tuesday", "slug": "tuesday", "time_zone": "Europe/London"}
SEASON = {"name": "Spring", "slug": "spring", "starts_on": "2027-01-01", "ends_on": "2027-06-30"}
SEASON |= {
    "points": "5 3; 1",
    "minimum_matches": 2,
    "tie_breaks_0": "rating",
    "tie_breaks_2": "wins",
}


def test_one_form_makes_the_league_the_login_and_the_organiser(db):
    login = {"organiser_login": "olive", "organiser_password": "three is nothing"}
    superuser().post(ADD, LEAGUE | login)
    olive = League.objects.get().organisers.get()
    assert (olive.is_staff, olive.is_superuser) == (True, False)
    assert authenticate(username="olive", password="three is nothing") == olive


def test_an_existing_login_is_appointed_and_its_password_is_never_replaced(db):
    olive, client = User.objects.create_user("olive", password="her own"), superuser()
    login = {"organiser_login": "Olive", "organiser_password": "three is nothing"}
    assert "exists already" in words(client.post(ADD, LEAGUE | login))
    assert "needs a password" in words(client.post(ADD, LEAGUE | {"organiser_login": "new"}))
    client.post(ADD, LEAGUE | {"organiser_login": "Olive"})
    assert League.objects.get().organisers.get(is_staff=True).password == olive.password


def test_an_organiser_changes_settings_but_makes_no_league_and_no_login(club, organiser):
    own = VariantFactory(league=club.league)
    sent = LEAGUE | {"variants": [own.id], "organiser_login": "x", "organiser_password": "x" * 12}
    organiser.post(f"{organiser.home}/change/", sent)
    league = League.objects.get()
    assert (league.time_zone, list(league.variants.all())) == ("Europe/London", [own])
    assert list(User.objects.all()) == list(league.organisers.all()) == [organiser.user]
    assert organiser.post(ADD, LEAGUE).status_code == 403


def test_the_join_code_is_renewed_only_by_a_post(club, organiser):
    organiser.get(f"{organiser.home}/join-code/")
    assert League.objects.get().join_code == club.league.join_code
    page = words(organiser.post(f"{organiser.home}/join-code/", follow=True))
    assert League.objects.get().join_code in page
    assert club.league.join_code not in page


def test_a_season_is_set_in_plain_words_and_stays_in_its_league(club, organiser):
    organiser.post("/admin/games/season/add/", SEASON | {"league": club.league.id})
    season = club.league.seasons.get()
    assert (season.points, season.tie_breaks) == ([5, 3, 1], ["rating", "wins"])
    organiser.user.leagues.add(other := LeagueFactory())
    change = {"league": other.id, "tie_breaks_0": "", "tie_breaks_2": ""}
    organiser.post(f"/admin/games/season/{season.id}/change/", SEASON | change)
    assert club.league.seasons.get().tie_breaks == []


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"ends_on": "2026-01-01"}, "cannot come before"),
        ({"ends_on": "9999-12-31"}, "Check the year"),
        ({"starts_on": "2024-06-30"}, "overlaps s1"),
        ({"slug": "s1"}, "has that short name"),
        ({"points": "1, 3"}, "first place first"),
        ({"points": "2.5"}, "whole numbers"),
        ({"tie_breaks_1": "wins"}, "only once"),
        ({"league": ""}, "required"),
    ],
)
def test_a_season_that_makes_no_sense_is_refused_with_the_cause(club, organiser, change, fault):
    club.season()
    sent = SEASON | {"league": club.league.id} | change
    assert fault in words(organiser.post("/admin/games/season/add/", sent))


def test_a_seasons_form_left_open_undoes_no_newer_change_and_each_change_is_logged(club, organiser):
    season = club.season(points=[5, 2])
    page = f"/admin/games/season/{season.id}/change/"
    one, other = (Inputs(organiser.get(page).text).values for _ in range(2))
    organiser.post(page, one | {"points": "9, 1", "tie_breaks_0": "", "ends_on": "2024-07-31"})
    refused = organiser.post(page, other | {"name": ""})
    assert "required" in words(refused)
    organiser.post(page, Inputs(refused.text).values | {"name": "Spring"})
    season.refresh_from_db()
    assert (season.name, season.points, str(season.ends_on)) == ("Spring", [9, 1], "2024-07-31")
    assert "wins" not in season.tie_breaks
    organiser.post(page.replace("change", "delete"), {"post": "yes"})
    assert club.logged() == ["edit_season", "edit_season", "delete_season"]
    assert "Before: ends on 2024-06-30; points 5, 2;" in club.logged("note")[0]


def test_the_settings_left_open_undo_no_newer_choice_of_variants(club, organiser):
    page, own = f"{organiser.home}/change/", VariantFactory(league=club.league)
    one, other = (Inputs(organiser.get(page).text).values for _ in range(2))
    organiser.post(page, one | {"variants": [own.id], "weekly_cap": 3})
    organiser.post(page, other | {"name": "Renamed"})
    league = League.objects.get()
    assert (league.name, league.weekly_cap, list(league.variants.all())) == ("Renamed", 3, [own])


def test_going_public_publishes_the_rosters_names_only_when_asked(club, organiser, anyone):
    club.account("dicey", roster_name="Ada Lovelace")
    page = f"{organiser.home}/change/"

    def save(**ticks):
        sent = Inputs(organiser.get(page).text).values | dict.fromkeys(ticks, "on")
        return words(organiser.post(page, sent, follow=True))

    assert "tick that setting again" in save(public=True)
    assert [each["name"] for each in anyone.all(f"{club.path}/members")] == ["dicey"]
    save(shows_roster_names=True)
    assert [each["name"] for each in anyone.all(f"{club.path}/members")] == ["Ada Lovelace"]
    superuser().post(ADD, LEAGUE | {"public": "on", "shows_roster_names": "on"})
    assert not League.objects.get(slug="tuesday").shows_roster_names


def test_the_log_tells_a_days_matches_apart_and_names_a_deleted_member(club, organiser):
    for names in ["Ada", "Bo"], ["Cy", "Ada"]:
        void(club.result(*names), "A slip", OLGA)
    issue_claim_code(club["Di"], OLGA)
    delete_member(club["Di"], OLGA)
    log = words(organiser.get("/admin/games/correction/"))
    assert all(label in log for label in ["(Ada, Bo)", "(Cy, Ada)"])
    assert log.count("Di (deleted)") == 2


def test_a_new_league_starts_from_the_browsers_time_zone(orm_server, new_page):
    User.objects.create_superuser("root", password="dice")
    page = new_page(timezone_id="America/Denver")
    log_in(page, orm_server, "root", "dice")
    page.goto(orm_server.url + ADD)
    expect(page.locator("#id_time_zone")).to_have_value("America/Denver")
