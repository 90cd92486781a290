"""Six members play a round robin out by themselves. The organiser only makes the fixtures."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from games.models import Correction, Match, Tournament
from tests.games.admin.tournaments.organiser import PHONE, Organiser
from tests.games.leagues.club import Club
from tests.games.pages.play.phone import MARKUP
from tests.support.api import Table, ok
from tests.support.factories import VariantFactory

#: Each beats all who follow.
NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", MARKUP]


@pytest.fixture
def site(orm_server):
    return orm_server


def fixture_with(phone, other):
    return phone.page.locator(".night li").filter(has=phone.page.get_by_text(other, exact=True))


def send(phone, *order):
    for name in order:
        phone.page.get_by_role("group", name="Finishing order").get_by_text(name).click()
    phone.button("Send the result").click()
    expect(phone.page.get_by_role("heading", name="Reported results")).to_be_visible()


def test_a_season_of_six_is_played_out_by_its_members_alone(new_phone, new_page, site):
    club = Club(time_zone="Europe/Dublin")
    club.league.variants.add(VariantFactory(league=club.league, rules={"target": 1}))
    club.season("2024-01-01", "2999-01-01", points=[3, 0], best_matches=4)
    phones = {name: new_phone(name, club.account(name)) for name in NAMES}
    ada, bo, cy = (phones[name] for name in NAMES[:3])
    olga = Organiser(new_page(**PHONE), site, club.league)
    olga.open("nights")
    olga.follow("Make fixtures")
    assert olga.too_small_or_wide() == []
    olga.press("Make the fixtures")
    olga.sees("The fixtures are out.")
    screen = f"tournament/{Tournament.objects.get().id}"

    expect(ada.open().page.locator(".night li")).to_have_count(5)
    expect(ada.open(screen).page.get_by_text("Round 5, by ")).to_be_visible()

    # Ada taps the wrong way round and takes it back. Bo gets it wrong too, and she rejects his.
    fixture_with(ada, "Bo").get_by_role("button", name="Report").click()
    send(ada, "Bo", "Ada")
    ada.button("Take it back").click()
    expect(fixture_with(ada, "Bo")).to_contain_text("Taken back by you.")
    fixture_with(bo.open(screen), "Ada").get_by_role("button", name="Report").click()
    send(bo, "Bo", "Ada")
    ada.button("Reject").click()
    expect(fixture_with(bo, "Ada")).to_contain_text("Rejected by Ada.")

    # Ada and Cy play theirs on their phones, where Cy gives up.
    fixture_with(ada, "Cy").get_by_role("button", name="Play on phones").click()
    ada.page.wait_for_url("**/match/*")
    fixture_with(cy.open(screen), "Ada").get_by_role("button", name="Sit down").click()
    cy.page.wait_for_url("**/match/*")
    Table(cy.client, ok(cy.client.get(f"/matches/{Match.objects.get().id}"))).move(
        "leave", cy.client
    )

    for loser in NAMES[1:]:
        winners = [w for w, other in combinations(NAMES, 2) if other == loser]
        for winner in (each for each in winners if (each, loser) != ("Ada", "Cy")):
            phone = phones[winner].open(screen)
            fixture_with(phone, loser).get_by_role("button", name="Report").click()
            send(phone, winner, loser)
        waiting = phones[loser].open().page.get_by_role("listitem").filter(has_text=" reports for ")
        for left in reversed(range(len(winners) - (loser == "Cy"))):
            waiting.first.get_by_role("button", name="Confirm").click()
            expect(waiting).to_have_count(left)
        expect(phones[loser].page.get_by_text("It is in the standings.")).to_be_visible()

    expect(ada.open(screen).page.get_by_role("heading", name="Won by Ada")).to_be_visible()
    table = ada.open(f"league/{club.slug}").page.get_by_role("group", name="Standings")
    expect(table.get_by_role("row").nth(1)).to_contain_text("Ada 3 points dropped")
    season = club.league.seasons.get()
    assert club.column("points", season) == dict(zip(NAMES, [12, 12, 9, 6, 3, 0], strict=True))
    assert Match.objects.count() == 15
    assert not Correction.objects.exists()

    # A match outside the fixtures
    ada.follow("Report a result")
    ada.page.get_by_role("combobox", name="Opponent").select_option(label="Bo")
    send(ada, "Bo", "Ada")
    bo.open(f"league/{club.slug}").button("Confirm").click()
    expect(table.get_by_role("row").nth(2)).to_contain_text("Bo 3 points dropped")
