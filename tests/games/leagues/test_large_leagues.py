"""What a reader waits for does not grow with the rows that it has no need of."""

import json
import re

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from games.admin.leagues import dashboard, fields
from games.leagues.statistics.tally import Tally
from tests.games.leagues.club import Club, body_of
from tests.games.tournaments.night import Night
from tests.support.api import ok
from tests.support.browser import log_in


@pytest.fixture
def club(open_club):
    return open_club


def after_one_round(club, **settings):
    night = Night(club, "Ada Bo Cy Di", **settings)
    night.play_round()
    return night


@pytest.mark.parametrize("part", ["tournaments", "export"])
def test_more_tournaments_take_no_more_statements(club, anyone, part):
    def statements():
        for _ in ("to fill the caches", "to count"):
            with CaptureQueriesContext(connection) as queries:
                response = anyone.get(f"{club.path}/{part}")
                body = json.loads(response.getvalue())
        return len(queries), len(body.get("results") or body["tournaments"])

    after_one_round(club, rounds=2)
    few, _ = statements()
    after_one_round(club, rounds=1)
    after_one_round(club, format="knockout", table_size=2)
    assert statements() == (few, 3)


def test_tournaments_read_together_are_as_each_is_alone(club, anyone):
    nights = [after_one_round(club, rounds=1), after_one_round(club, format="knockout")]
    nights.append(Night(club, "Ada Eve"))
    alone = [
        {
            "tournament": ok(anyone.get(night.path)),
            **{part: anyone.all(f"{night.path}/{part}") for part in ("rounds", "standings")},
        }
        for night in nights
    ]
    assert json.loads(body_of(anyone.get(f"{club.path}/export")))["tournaments"] == alone
    assert anyone.all(f"{club.path}/tournaments") == [each["tournament"] for each in alone[::-1]]


def test_a_members_statistics_read_only_their_own_matches(club, anyone, monkeypatch):
    club.result("Bo", "Cy")
    own = club.result("Ada", "Bo")
    club.result("Cy", "Ada")
    [of_all] = (
        each["history"]
        for each in ok(anyone.get(f"{club.path}/stats"))["ratings"]
        if each["player"] == str(club["Ada"].player_id)
    )
    added, add = [], Tally.add
    monkeypatch.setattr(Tally, "add", lambda *both: added.append(both[1].facts.id) or add(*both))
    history = ok(anyone.get(f"{club.path}/members/{club['Ada'].player_id}/stats"))["history"]
    assert (len(added), added[0]) == (2, own.id)
    assert [{name: each[name] for name in of_all[0]} for each in history] == of_all


def test_the_dashboard_shows_a_page_of_the_table_and_counts_many_dice_when_asked(
    club, client, monkeypatch
):
    monkeypatch.setattr(dashboard, "ROWS_A_PAGE", 2)
    client.force_login(User.objects.create_superuser("root"))
    sam, path = club.account("Sam", role="scorekeeper"), "/admin/games/league/{}/dashboard/"
    club.create(sam, "Ada", "Bo", "Cy").play_out()
    counted = client.get(path.format(club.league.id)).text
    assert "Rows 1 to 2 of 3" in counted
    assert "Count the dice" not in counted
    [thrown] = re.findall(r"dice: \d+ thrown", counted)

    monkeypatch.setattr(dashboard, "DICE_COUNTED_UNASKED", 0)
    page = client.get(path.format(club.league.id)).text
    assert thrown not in page
    [query] = re.findall(r'href="([^"#]+)#dice">Count the dice', page)
    assert thrown in client.get(path.format(club.league.id) + query).text


def test_a_long_list_of_members_is_sent_once_and_fills_every_menu(orm_server, page):
    club, count = Club(), fields.LONGEST_REPEATED + 1
    names = [club[f"Member {n}"].name for n in range(count)]
    log_in(page, orm_server)
    sent = page.goto(f"{orm_server.url}/admin/games/league/{club.league.id}/result/").text()
    assert sent.count(f"{names[-1]}<") + sent.count(f"{names[-1]}\u2069<") == 1
    for number, member in (("1", names[5]), ("2", names[-1]), ("3", names[-1])):
        page.select_option(f"#id_member_{number}", str(club[member].id))
    page.get_by_role("button", name="Save and enter the next").click()
    expect(page.locator(".errorlist")).not_to_have_count(0)
    expect(page.locator("#id_member_2")).to_have_value(str(club[names[-1]].id))
    expect(page.locator("#id_member_4")).to_have_value("")
    page.select_option("#id_member_3", str(club[names[7]].id))
    page.get_by_role("button", name="Save and enter the next").click()
    expect(page.locator(".messagelist")).to_contain_text("Saved")
    assert club.column("rank") == {names[5]: 1, names[-1]: 2, names[7]: 3}
