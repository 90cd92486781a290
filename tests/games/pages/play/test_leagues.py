import pytest
from playwright.sync_api import expect

from games.leagues.access import OPERATOR, Actor
from games.leagues.members.claims import issue_claim_code
from games.leagues.members.memberships import add_member, approve
from tests.games.leagues.club import Club
from tests.games.pages.play.phone import MARKUP
from tests.support.factories import LeagueFactory, VariantFactory, member_of


@pytest.fixture
def site(orm_server):
    return orm_server


def test_a_member_claims_their_place_and_a_scorekeeper_taps_in_their_match(
    new_phone, site, browser_errors
):
    browser_errors.expect("status of 404")
    league = LeagueFactory(slug="Pub", name="The Pub", public=False)
    VariantFactory(league=league, name="One round", rules={"target": 1})
    claim_code = issue_claim_code(add_member(league, "Bo", by=OPERATOR), Actor.operator("admin"))
    add_member(league, MARKUP, by=OPERATOR)
    keeper = new_phone("Kim", member_of(league, "Kim", site, manages=True))

    bo = new_phone().open("league/Pub")
    bo.answer("Your name", "Bo B")
    bo.answer("Join or claim code", "WRONG")
    expect(bo.notice).to_contain_text("No league has that short name and code.")
    bo.answer("Join or claim code", claim_code)
    expect(bo.page.get_by_role("heading", name="The Pub")).to_be_visible()
    expect(bo.page.get_by_role("status")).to_contain_text("You have the place of Bo in")

    keeper.open().follow("The Pub")
    keeper.follow("New league match")
    keeper.field("Seat 1").select_option(label="Bo")
    keeper.field("Seat 2").select_option(label=MARKUP)
    keeper.button("Start the match").click()
    keeper.tap_in(6, 6, 6, 6, 6)
    expect(keeper.page.get_by_text("Ranked")).to_be_visible()
    expect(keeper.button("Hint")).to_have_count(0)
    bo.follow("Matches")
    bo.follow("Your turn")

    keeper.move("Undo the last move")
    expect(bo.prompt).to_have_text("Your turn: throw 5 dice for the scorekeeper to enter")
    expect(bo.button("Face 1")).to_have_count(0)
    expect(bo.log).to_contain_text("The last move is taken back.")
    keeper.tap_in(3, 3, 3, 1, 1)
    keeper.keep_all()
    keeper.tap_in(1, 2, 3, 4, 5)
    keeper.keep_all()

    expect(bo.result).to_have_text("Bo wins the match.")
    expect(bo.seat(0)).to_contain_text("total 2")
    bo.follow("The league")
    standings = bo.page.get_by_role("group", name="Standings").get_by_role("rowheader")
    expect(standings).to_have_text(["1Bo", f"2{MARKUP}"])


def test_a_newcomer_is_approved_reads_a_paper_result_and_invites_a_member(
    new_phone, browser_errors
):
    browser_errors.expect("status of 404")
    club = Club(slug="TheCrown", public=False, needs_approval=True)
    club.season(ends_on="2999-12-31", minimum_matches=2)
    club.result("Bo", "Cy")
    member_of(club.league, "Di")
    ada = new_phone("Ada").open()
    ada.page.get_by_text("Join a league with a code").click()
    ada.field("League’s short name").fill(club.slug)
    ada.answer("Join or claim code", club.league.join_code)
    expect(ada.page.get_by_text("has yet to approve")).to_be_visible()

    approve(club.league.memberships.get(player=ada.client.id), by=OPERATOR)
    ada.page.reload()
    expect(ada.page.get_by_text("* Fewer than 2 matches so far")).to_be_visible()
    ada.page.get_by_text("I have a claim code").click()
    ada.answer("Claim code", issue_claim_code(club["Ada Lovelace"], Actor.operator("admin")))
    expect(ada.page.get_by_role("status")).to_contain_text("the place of Ada Lovelace in")
    ada.follow("Bo and Cy")
    expect(ada.result).to_have_text("Bo wins the match.")
    expect(ada.seat(1)).to_have_text("2ndCy")

    ada.follow("The league")
    ada.follow("New league match")
    ada.field("Seat 2").select_option(label="Invite Di")
    ada.field("A friendly, which does not count").check()
    expect(ada.page.get_by_text("This match will not count. It is a friendly.")).to_be_visible()
    ada.button("Start the match").click()
    expect(ada.page.get_by_text("Does not count. It is a friendly.")).to_be_visible()
    expect(ada.page.get_by_text("Invited")).to_be_visible()
    expect(ada.page.get_by_text("The match is waiting for Di to sit down.")).to_be_visible()
    ada.button("Call it off").click()
    expect(ada.result).to_have_text("The match is called off.")
    ada.follow("Your matches")
    expect(ada.page.get_by_role("link", name="Does not count. It is a friendly.")).to_be_visible()
