"""What a reader waits for does not grow with the rows that it has no need of."""

import json
import re

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from games.admin.leagues import dashboard, member_field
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


def test_in_a_large_league_a_member_is_found_by_typing(orm_server, page):
    club = Club()
    names = [club[f"Member {n}"].name for n in range(member_field.LONGEST_MENU + 1)]
    log_in(page, orm_server)
    sent = page.goto(f"{orm_server.url}/admin/games/league/{club.league.id}/result/").text()
    assert "Member 5" not in sent
    page.get_by_label("Player 1", exact=True).press_sequentially("ber 10")
    expect(page.locator("#id_member_1_list option")).to_have_text(["Member 10", "Member 100"])
    page.get_by_label("Player 2", exact=True).fill(" member  100")
    page.get_by_label("Player 3", exact=True).fill(names[7])
    page.get_by_role("button", name="Save and enter the next").click()
    expect(page.locator(".errorlist")).to_have_text(
        "Give the whole name, such as Member 10 or Member 100."
    )
    page.get_by_label("Player 1", exact=True).fill(names[10])
    page.get_by_role("button", name="Save and enter the next").click()
    expect(page.locator(".messagelist")).to_contain_text("Saved")
    assert club.column("rank") == {names[10]: 1, names[100]: 2, names[7]: 3}

    page.get_by_role("link", name="Amend").click()
    expect(page.get_by_label("Player 2", exact=True)).to_have_value(names[100])
    page.get_by_label("Player 2", exact=True).fill(names[99])
    page.get_by_label("Reason").fill("Misread")
    page.get_by_role("button", name="Save the amended result").click()
    expect(page.locator(".messagelist")).to_contain_text("Amended")
    assert club.column("rank") == {names[10]: 1, names[99]: 2, names[7]: 3}
