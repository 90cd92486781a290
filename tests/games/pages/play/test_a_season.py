"""Six members play a round robin out by themselves. The organiser only makes the fixtures."""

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
    olga.page.close()
    night = Tournament.objects.get().id
    screen = f"tournament/{night}"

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
    bo.open("account")

    # Ada and Cy play theirs on their phones, where Cy gives up.
    fixture_with(ada, "Cy").get_by_role("button", name="Play now").click()
    ada.page.wait_for_url("**/match/*")
    fixture_with(cy.open(screen), "Ada").get_by_role("button", name="Sit down").click()
    cy.page.wait_for_url("**/match/*")
    Table(cy.client, ok(cy.client.get(f"/matches/{Match.objects.get().id}"))).move(
        "leave", cy.client
    )

    # She reports her win from the league's screen, which knows it for their fixture.
    ada.open(f"league/{club.slug}").follow("Report a result")
    ada.page.get_by_role("combobox", name="Opponent").select_option(label="Bo")
    expect(ada.page.get_by_role("checkbox", name="This was our match in")).to_be_checked()
    send(ada, "Ada", "Bo")
    ada.open("account")

    # The other fixtures are reported from the members' own apps, and all are confirmed from home.
    drawn = (
        table for each in ada.client.all(f"/tournaments/{night}/rounds") for table in each["tables"]
    )
    name_of = {phone.client.id: name for name, phone in phones.items()}
    for table in drawn:
        pair = sorted(map(name_of.get, table["players"]), key=NAMES.index)
        results = [phones[name].client.seat | {"place": n} for n, name in enumerate(pair, 1)]
        if pair not in (["Ada", "Bo"], ["Ada", "Cy"]):
            body = {"table": table["id"], "results": results}
            ok(phones[pair[0]].client.post(f"{club.path}/reports", body), 201)
    for loser, losses in zip(NAMES[1:], [1, 1, 3, 4, 5], strict=True):
        page = phones[loser].open().page
        waiting = page.get_by_role("listitem").filter(has_text="reports a result")
        for left in reversed(range(losses)):
            waiting.first.get_by_role("button", name="Confirm").click()
            expect(waiting).to_have_count(left)
        expect(page.get_by_text("It is in the standings.")).to_be_visible()
        page.close()

    expect(ada.open(screen).page.get_by_role("heading", name="Won by Ada")).to_be_visible()
    table = ada.open(f"league/{club.slug}").page.get_by_role("group", name="Standings")
    expect(table.get_by_role("row").nth(1)).to_contain_text("Ada 3 points dropped")
    season = club.league.seasons.get()
    assert club.column("points", season) == dict(zip(NAMES, [12, 12, 9, 6, 3, 0], strict=True))
    assert Match.objects.count() == 15
    assert not Correction.objects.exists()
