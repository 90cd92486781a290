import pytest
from playwright.sync_api import expect

from tests.games.leagues.club import Club
from tests.games.tournaments.night import Night
from tests.support.api import ok
from tests.support.factories import VariantFactory


@pytest.fixture
def site(orm_server):
    return orm_server


def test_players_check_in_find_their_table_and_a_scorekeeper_enters_the_others(new_phone):
    club = Club(public=False)
    variant = VariantFactory(league=club.league, rules={"target": 1})
    ada, bo = (new_phone(name, club.account(name)) for name in ("Ada", "Bo"))
    kim = new_phone("Kim", club.account("Kim", role="scorekeeper"))
    night = Night(club, "Bo Cy Di Ed Flo", table_size=2, rounds=3, variant=variant.slug)

    ada.open(f"tournament/{night.id}?league={club.slug}").button("Check in").click()
    expect(ada.page.get_by_text("You are checked in.")).to_be_visible()
    expect(bo.open().page.get_by_text("You are checked in.")).to_be_visible()
    kim.open(f"tournament/{night.id}")
    night.start("Ada Bo", "Cy Di", "Ed Flo")
    for phone, other in (ada, "Bo"), (bo, "Ada"):
        expect(phone.page.get_by_role("heading", name=f"Table 1, with {other}")).to_be_visible()
        phone.button("Play at this table").click()
        phone.page.wait_for_url("**/match/*")
    ada.quick_turn()

    kim.button("Enter result: table 2").click()
    for name in "Di", "Cy":
        kim.page.get_by_role("group", name="Finishing order").get_by_text(name).click()
    kim.button("Save result").click()
    expect(kim.page.get_by_text("1st Di, 2nd Cy")).to_be_visible()
    kim.button("Enter dice: table 3").click()
    kim.tap_in(1, 2, 3, 4, 5)
    expect(kim.log).to_contain_text("Ed rolls 1, 2, 3, 4 and 5.")

    table = night.rounds()[0]["tables"][0]
    bo.client.post(f"/matches/{table['match']}/leave")
    expect(ada.page.get_by_text("Round 1: you came 1st.")).to_be_visible()
    expect(ada.button("Rematch")).to_have_count(0)
    night.start("Ada Di", "Bo Ed", "Cy Flo")
    expect(ada.page.get_by_role("heading", name="Table 1, with Di")).to_be_visible()
    expect(ada.page.get_by_text("would wait for Di")).to_be_visible()

    # She starts it all the same, and they play on paper.
    ada.button("Play at this table").click()
    expect(kim.open(f"tournament/{night.id}").page.get_by_text("Sitting down")).to_be_visible()
    kim.button("Enter result: table 1").click()
    for name in "Di", "Ada":
        kim.page.get_by_role("group", name="Finishing order").get_by_text(name).click()
    kim.button("Save result").click()
    expect(ada.page.get_by_text("Round 2: you came 2nd.")).to_be_visible()

    ok(night.absent(2, "Bo"))
    expect(bo.open().page.get_by_text("Round 2: you were absent.")).to_be_visible()
    kim.button("Bo is here after all").click()
    expect(bo.page.get_by_role("heading", name="Table 2, with Ed")).to_be_visible()
    night.start("Bo Cy", "Ada Ed", "Di Flo")
    expect(bo.page.get_by_role("heading", name="Then table 1, with Cy")).to_be_visible()
