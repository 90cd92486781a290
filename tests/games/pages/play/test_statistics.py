import pytest
from playwright.sync_api import expect

from tests.games.leagues.club import A_WEDNESDAY, Club
from tests.games.leagues.statistics.test_routes import duel
from tests.games.pages.play.phone import MARKUP


@pytest.fixture
def site(orm_server):
    return orm_server


def test_a_player_reads_their_statistics_and_downloads_their_turns(new_phone, site):
    club = Club(name="The Pub")
    sam, ada = club.account("Sam", role="scorekeeper"), club.account("Ada")
    club.season()
    club.members["Bo"] = club[MARKUP]
    club.result("Bo", "Ada", at=A_WEDNESDAY)
    duel(club, sam, "Ada", MARKUP)
    phone = new_phone("Ada", ada).open("statistics")
    page = phone.page
    expect(page.locator(".headlines")).to_contain_text("Played2Won1")
    expect(page.get_by_role("img")).to_have_count(2)

    page.get_by_label("League").select_option(label="The Pub")
    expect(page.get_by_role("img", name="Your rating after each match")).to_be_visible()
    expect(page.get_by_role("row", name=f"{MARKUP} 1 1 0")).to_be_visible()
    page.get_by_text("Totals as a table").click()
    expect(page.get_by_role("row", name="0 1 0.0", exact=True)).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    with page.expect_download() as download:
        phone.button("Download all your turns").click()
    assert "3 3 3 3 3" in download.value.path().read_text().splitlines()[1]

    page.get_by_label("Season").select_option(label="s1")
    expect(page.locator(".headlines")).to_contain_text("Played1Won0")
