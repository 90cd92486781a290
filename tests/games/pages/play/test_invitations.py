import pytest
from playwright.sync_api import expect

from games.leagues.access import OPERATOR
from games.leagues.members.memberships import approve
from tests.games.leagues.club import Club


@pytest.fixture
def site(orm_server):
    return orm_server


def invitation(new_phone, site, club):
    """The link that a member's lobby shows."""
    kim = new_phone("Kim", club.account("Kim", server=site))
    table = kim.client.create(seats=[kim.client.seat, {"open": True}], league=club.slug)
    return kim.open(f"match/{table.id}").field("Link to this match").input_value()


def test_a_newcomer_reads_the_rules_joins_the_league_and_sits_down(new_phone, site):
    club, bo = Club(public=True, needs_approval=True), new_phone()
    bo.page.goto(invitation(new_phone, site, club))
    bo.follow("Rules")
    bo.follow("Back to the match")
    bo.answer("Your name", "Bo")
    bo.answer("Join or claim code", club.league.join_code)
    expect(bo.page.get_by_text("has yet to approve")).to_be_visible()
    approve(club.league.memberships.get(player__name="Bo"), by=OPERATOR)
    bo.button("Look again").click()
    bo.button("Take a seat").click()
    expect(bo.prompt).to_be_visible()


def test_a_private_leagues_link_asks_for_the_leagues_code(new_phone, site, browser_errors):
    browser_errors.expect("status of 404")
    club, bo = Club(public=False), new_phone("Bo")
    link = invitation(new_phone, site, club)
    bo.page.goto(link)
    expect(bo.field("Join or claim code")).to_be_empty()

    bo.page.goto(link.partition("&")[0])
    bo.answer("League’s short name", club.slug)
    bo.answer("Join or claim code", "WRONG")
    expect(bo.notice).to_contain_text("No league has that short name and code.")
    bo.answer("Join or claim code", club.league.join_code)
    bo.button("Take a seat").click()
    expect(bo.prompt).to_be_visible()
