"""Mistakes, and mending them, on the organiser's phone, the players' and the television."""

import pytest
from playwright.sync_api import expect

from tests.games.admin.tournaments.organiser import PHONE, TELEVISION, Organiser
from tests.games.admin.tournaments.staged import StagedNight
from tests.games.admin.tournaments.test_whole_night import SPILLS, open_screen
from tests.games.leagues.club import Club
from tests.games.pages.play.conftest import new_phone  # noqa: F401

ELEVEN = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit")
#: For each round of the screen's bracket, the middle of each card and the names on it.
BRACKET = """() => {
    const slide = document.querySelector(".bracket");
    for (const each of slide.parentElement.children) each.hidden = each !== slide;
    const rounds = [...slide.querySelectorAll(".ties")];
    return rounds.map((round) => [...round.querySelectorAll(".card")].map((card) => {
        const { top, bottom } = card.getBoundingClientRect();
        return [(top + bottom) / 2, [...card.querySelectorAll("bdi")].map((e) => e.textContent)];
    }));
}"""


@pytest.fixture
def site(orm_server):
    return orm_server


@pytest.fixture
def picture(tmp_path):
    def take(page):
        page.screenshot(path=tmp_path / f"{len(list(tmp_path.glob('*.png'))):02}.png")

    return take


def test_a_cup_is_mended_after_its_next_round_has_started(site, new_page, new_phone, picture):  # noqa: F811
    club = Club(name="The Dog and Duck")
    clients = {name: club.account(name) for name in ELEVEN}
    cup = StagedNight(club, *ELEVEN, name="The cup", format="knockout", table_size=2)
    cup.play(), cup.start()
    wrong, right = sorted(cup.seating(1)[0])
    (number,) = (n for n, names in enumerate(cup.seating(2), 1) if wrong in names)
    (opponent,) = set(cup.seating(2)[number - 1]) - {wrong}
    screen = open_screen(new_page(**TELEVISION), site, club.league)
    organiser = Organiser(new_page(**PHONE), site, club.league)
    phone = new_phone(right, clients[right]).open(f"tournament/{cup.id}")
    expect(phone.page.get_by_text("You have no more tables to play.")).to_be_visible()

    def correct(*names):
        organiser.open(f"table/{cup.tables(1)[0].id}")
        organiser.page.get_by_text("Correct this result").click()
        organiser.tap_in_order(*names)
        organiser.press("Save result")

    def screen_seats(name):
        expect(screen.locator(".tables .card").nth(number - 1)).to_contain_text(name)
        assert screen.evaluate(SPILLS) == organiser.too_small_or_wide() == []
        picture(organiser.page)

    correct(right, wrong)
    organiser.sees(f"{right} takes the place of {wrong} in round 2.")
    screen_seats(right)
    expect(phone.page.get_by_role("heading", name=f"with {opponent}")).to_be_visible()
    first, second, *to_come = screen.evaluate(BRACKET)
    picture(screen)
    assert [len(each) for each in (first, second, *to_come)] == [8, 4, 2, 1]
    for (middle, names), above, below in zip(second, first[::2], first[1::2], strict=True):
        assert middle == pytest.approx((above[0] + below[0]) / 2, abs=1)
        assert [len({*names} & {*card[1]}) for card in (above, below)] == [1, 1]

    # The correction was itself a slip, and is noticed only once that table has been played.
    organiser.enter_result(number, right, opponent)
    correct(wrong, right)
    organiser.sees(f"{wrong} belongs in round 2, in place of {right}.")
    screen_seats(right)
    organiser.follow("Go to that table")
    organiser.follow("Void it")
    organiser.page.get_by_label("Reason").fill("The wrong player")
    organiser.press("Void")
    organiser.follow("The cup")
    picture(organiser.page)
    organiser.press(f"Give {wrong} the seat")
    screen_seats(wrong)
    expect(phone.page.get_by_text("You have no more tables to play.")).to_be_visible()

    # A manager may seat anyone: here the loser after all, for someone who has had to go.
    organiser.follow("Change the seats")
    organiser.tick(opponent, right)
    screen_seats(opponent)
    organiser.press("Swap them")
    organiser.sees(f"Absent: {opponent}")
    expect(organiser.page.get_by_text("belongs in")).to_have_count(0)
    organiser.enter_result(number, right, wrong)
    for other, names in enumerate(cup.seating(2), 1):
        if other != number:
            organiser.enter_result(other, *names)
    organiser.press("Draw round 3")
    organiser.press("Start the semi-finals")
    expect(phone.page.get_by_role("heading", name="Semi-finals")).to_be_visible()
    for table, names in enumerate(cup.seating(3), 1):
        organiser.enter_result(table, *sorted(names, key=lambda name: name != right))
    organiser.press("Draw round 4")
    organiser.press("Start the final")
    (finalist,) = set(cup.seating(4)[0]) - {right}

    expect(phone.page.get_by_role("heading", name="Final", exact=True)).to_be_visible()
    phone.button("Withdraw").click()
    organiser.sees(f"Won by {finalist}")
    assert "That ends the tournament" in phone.questions[-1]
    picture(organiser.page)
    organiser.follow("Reopen the night")
    organiser.press("Reopen the night")
    picture(organiser.page)
    phone.button("Check in again").click()
    organiser.sees("Final: 1 of 1 still out")
    picture(phone.page)
    organiser.enter_result(1, right, finalist)
    expect(screen.locator(".winners")).to_have_text(f"The winner {right} 2 {finalist} 1 of 2")
    picture(screen)


def test_who_is_here_follows_the_phones_and_seats_nobody_twice(
    site,
    new_page,
    new_phone,  # noqa: F811
    picture,
    browser_errors,
):
    browser_errors.expect("status of 404")
    club = Club(name="The Dog and Duck", needs_approval=True, public=False)
    club.result("Ada", "Bo")
    night, _ = StagedNight(club, "Ada", rounds=1), (club["Pat O’Neil"], club["Flo"])
    organiser = Organiser(new_page(**PHONE), site, club.league)
    cy = new_phone("Cy", club.account("Cy")).open(f"league/{club.slug}")
    organiser.open(f"entrants/{night.id}")
    typed = organiser.page.get_by_label("A walk-in's name")
    typed.fill("o'ne")
    typed.press("Enter")
    cy.button("Check in").click()
    expect(organiser.page.get_by_role("checkbox", name="Cy")).to_be_checked()
    expect(organiser.page.get_by_role("status")).to_have_text("3 here")

    ada = new_phone("Ada").open(f"tournament/{night.id}?league={club.slug}")
    ada.answer("Join or claim code", club.league.join_code)
    expect(ada.page.get_by_text("has yet to approve")).to_be_visible()
    organiser.sees("Ada asks to join by phone, and your roster has that name already.")
    assert organiser.too_small_or_wide() == []
    picture(organiser.page)
    organiser.press("Yes, that is Ada")
    expect(ada.page.get_by_text("You are checked in.")).to_be_visible()

    flo = new_phone("Flo", club.account("flo")).open(f"tournament/{night.id}")
    night.enter("Flo")
    expect(flo.page.get_by_text(", Flo")).to_be_visible()
    picture(flo.page)
    flo.button("Yes, that is me").click()
    expect(flo.page.get_by_text("The organiser has checked you in")).to_be_visible()
    organiser.press("Yes, that is Flo")
    expect(flo.page.get_by_text("You are checked in.")).to_be_visible()

    typed.fill("Mistyped")
    typed.press("Enter")
    organiser.press("Draw round 1")
    organiser.sees("“Mistyped” was not added.")
    picture(organiser.page)
    assert sorted(night.seating(1)[0]) == ["Ada", "Cy", "Flo", "Pat O’Neil"]
    organiser.press("Start round 1")
    organiser.enter_result(1, "Cy", "Flo", "Ada", "Pat O’Neil")
    expect(cy.page.get_by_role("row", name="Cy")).to_contain_text("tie-break: head to head")
    picture(cy.page)
