"""An organiser at the width of a phone, in a real browser."""

import re

import pytest
from django.contrib.auth.models import User
from playwright.sync_api import expect

from games.leagues.league_settings import edit_league
from games.leagues.members.memberships import edit_member
from games.models import Match
from tests.games.admin.leagues.test_members import CODE
from tests.games.leagues.club import Club
from tests.support.browser import log_in
from tests.support.factories import OLGA

WIDTH = 390
LAST_SEASON = """date,first,second,third
2024-01-09,Ada,Bo,Émile
2024-01-16,Bo,Ada,Émile
2024-01-23,Ada,Émile,
2024-01-30,Ada,Bo,Émile
"""


class Phone:
    def __init__(self, page):
        self.page = page

    def follow(self, *links):
        for link in links:
            self.page.locator("#content").get_by_role("link", name=link, exact=True).first.click()
            self.check_width()

    def press(self, button, **fields):
        for name, value in fields.items():
            self.page.fill(f"#id_{name}", value)
        self.page.get_by_role("button", name=button, exact=True).click()
        self.check_width()

    def choose(self, **menus):
        for name, label in menus.items():
            self.page.select_option(f"#id_{name}", label=label)

    def check_width(self):
        self.page.wait_for_load_state()
        assert self.page.evaluate("document.documentElement.scrollWidth") <= WIDTH, self.page.url

    def sees(self, message):
        expect(self.page.locator(".messagelist li", has_text=message)).to_be_in_viewport(ratio=1)


@pytest.fixture
def club(orm_server):
    return Club(name="Tuesday", time_zone="Europe/London")


@pytest.fixture
def phone(club, orm_server, new_page):
    club.league.organisers.add(User.objects.create_user("olive", password="dice", is_staff=True))
    phone = Phone(new_page(viewport={"width": WIDTH, "height": 660}))
    log_in(phone.page, orm_server, "olive", "dice")
    phone.follow("Tuesday")
    return phone


def test_a_season_is_imported_a_result_amended_and_a_penalty_given(phone):
    page = phone.page
    phone.follow("Add a season")
    phone.press("Save", name="Spring", starts_on="2024-01-01", ends_on="2024-06-30", points="5 3 1")
    phone.follow("Dashboard", "Import results")
    sheet = {"name": "spring.csv", "mimeType": "text/csv", "buffer": LAST_SEASON.encode()}
    page.set_input_files("input[name=file]", sheet)
    phone.press("Preview")
    phone.press("Import")
    expect(page.get_by_text("4 matches were imported")).to_be_visible()

    # On 30 January it was Émile who won, and Ada who came third.
    phone.follow("Dashboard", "Amend")
    expect(page.locator("#id_day")).to_have_value("2024-01-30")
    phone.press("Save the amended result", place_1="3", place_3="1", reason="Read upside down")
    phone.sees("Amended: 1. Émile, 2. Bo, 3. Ada. Played on Tuesday 30 January 2024, in Spring.")

    phone.follow("Adjustments")
    phone.choose(member="Ada")
    page.get_by_label("A penalty").check()
    phone.press("Save", points="3.5", on="2024-02-06", reason="Late")
    phone.sees("a penalty of 3.5 points for Ada")

    phone.follow("Corrections", "Dashboard", "Spring")
    standings = [
        "1 Bo 3 1 11",  # 3 + 5 + 3
        "2 Ada includes a penalty of 3.5 4 2 10.5",  # 5 + 3 + 5 + 1 - 3.5
        "3 Émile 4 1 10",  # 1 + 1 + 3 + 5
    ]
    rows = [re.compile(r"^\s*" + r"\s+".join(map(re.escape, r.split())) + r"\s") for r in standings]
    expect(page.locator(".standings tbody tr")).to_have_text(rows)
    phone.follow("Bo")
    expect(page.locator("#result_list tbody tr")).to_have_count(4)  # One is the amended one.


def test_a_double_click_and_going_back_save_once(club, phone):
    page = phone.page
    phone.follow("add members one by one")
    page.fill("#id_name", "Ada")
    page.get_by_role("button", name="Save").dblclick(delay=30)
    expect(page.locator(".slip code")).to_have_text(re.compile(CODE))

    other = club["Bo"].name
    phone.follow("Record a result")
    phone.choose(member_1="Ada", member_2=other)
    phone.press("Save and enter the next", day="2024-03-05")
    phone.sees("Saved: 1. Ada, 2. Bo. Played on Tuesday 5 March 2024, which is in no season.")
    page.go_back()
    expect(page.locator("#id_member_2")).not_to_have_value("")
    phone.press("Save and enter the next")
    phone.sees("has not been saved again")
    assert Match.objects.count() == 1

    phone.follow("Members", "Ada")
    phone.press("New claim code")
    phone.press("Cancel the old codes and make new ones")
    page.go_back()
    expect(page.locator("#result_list")).to_contain_text("Ada")


def test_a_form_left_open_in_another_tab_saves_only_what_was_typed_in_it(club, phone):
    member = club["Ada"]
    phone.follow("Members", "Ada")
    edit_member(member, OLGA, role="scorekeeper")
    phone.press("Save", name="Ada Byron")
    phone.sees("was changed")
    assert (club["Ada"].name, club["Ada"].role) == ("Ada Byron", "scorekeeper")

    edit_league(club.league, OLGA, public=True)
    phone.follow("Settings")
    edit_league(club.league, OLGA, public=False)
    phone.press("Save", weekly_cap="9")
    phone.sees("was changed")
    club.league.refresh_from_db()
    assert (club.league.public, club.league.weekly_cap) == (False, 9)
