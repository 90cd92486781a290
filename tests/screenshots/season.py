"""Takes the guide's pictures of fixtures, reports, mending a cup and house rules."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.leagues.access import OPERATOR
from games.leagues.seasons import create_season
from games.models import Tournament
from tests.games.admin.tournaments.organiser import PHONE, Organiser
from tests.games.admin.tournaments.staged import StagedNight
from tests.games.leagues.club import Club
from tests.games.pages.play.conftest import new_phone  # noqa: F401
from tests.screenshots.night import BIRDS
from tests.screenshots.strips import save_strip, screen_from


@pytest.fixture
def site(orm_server):
    return orm_server


@pytest.fixture
def club(site):
    club, today = Club(name="The Dog and Duck", slug="dog-and-duck"), timezone.localdate()
    days = {"starts_on": today - timedelta(days=30), "ends_on": today + timedelta(days=90)}
    create_season(club.league, OPERATOR, name="This season", **days)
    return club


@pytest.fixture
def organiser(site, club, new_page):
    return Organiser(new_page(**PHONE), site, club.league)


def test_fixtures_and_reports(club, organiser, new_page, new_phone):  # noqa: F811
    phones = {name: new_phone(name, club.account(name)) for name in BIRDS[:6]}
    organiser.open("fixtures")
    organiser.page.get_by_label("Name").first.fill("Spring fixtures")
    making = screen_from(organiser.page.locator("#content"))
    organiser.press("Make the fixtures")
    fixtures = Tournament.objects.get()

    winner, loser = phones["Avocet"], phones["Bittern"]
    rows = winner.open(f"tournament/{fixtures.id}").page.locator(".night li")
    rows.filter(has_text="Bittern").wait_for()
    listed = winner.page.screenshot()
    rows.filter(has_text="Bittern").get_by_role("button", name="Report").click()
    for name in "Avocet", "Bittern":
        winner.page.get_by_role("group", name="Finishing order").get_by_text(name).click()
    reporting = winner.page.screenshot()
    winner.button("Send the result").click()
    winner.button("Take it back").wait_for()
    loser.open().button("Confirm").wait_for()
    confirming = loser.page.screenshot()

    fixtures.drawn.filter(number=1).update(closes_at=timezone.now() - timedelta(days=1))
    organiser.open("dashboard")
    overdue = screen_from(organiser.page.locator("#content"))
    save_strip(new_page, "organisers-fixtures", [making, listed, overdue])
    organiser.open("reports")
    waiting = screen_from(organiser.page.locator("#content"))
    save_strip(new_page, "organisers-reports", [reporting, confirming, waiting])


def test_mending_a_cup(club, organiser, new_page):
    cup = StagedNight(club, *BIRDS[:8], name="The cup", format="knockout", table_size=2)
    cup.play()
    cup.start()
    organiser.open(f"table/{cup.tables(1)[0].id}")
    organiser.page.get_by_text("Correct this result").click()
    organiser.tap_in_order(*sorted(cup.seating(1)[0], reverse=True))
    steps = [organiser.page.screenshot()]
    organiser.press("Save result")
    steps.append(organiser.page.screenshot())
    organiser.open(f"seats/{cup.id}/2")
    save_strip(new_page, "organisers-mending", [*steps, organiser.page.screenshot()])


def test_house_rules(organiser, new_page):
    page = organiser.page
    organiser.open("dashboard")
    organiser.follow("Add a house variant")
    steps = [screen_from(page.get_by_role("link", name="The usual Three Man"))]
    organiser.follow("Thumb Master")
    page.locator("#id_table_4_5 summary").click()
    steps += [screen_from(page.locator(part)) for part in ("#id_table_4_5", "#preview")]
    save_strip(new_page, "organisers-rules", steps)
