"""A night from first to last, and a screen that nobody touches, in real browsers."""

import re

import pytest
from playwright.sync_api import expect

from games.leagues.access import OPERATOR
from games.leagues.sharing_keys import Opens, renew_sharing_key, sharing_key
from games.models import Table, Tournament
from games.tournaments.documents import View
from games.tournaments.table_results import members_at
from tests.games.admin.tournaments.organiser import PHONE, TELEVISION, Organiser
from tests.games.admin.tournaments.staged import StagedNight
from tests.games.leagues.club import Club
from tests.games.pages.play.conftest import new_phone  # noqa: F401
from tests.support import api

ON_PHONES = ("Ada", "Bo", "Cy", "Di")
ON_PAPER = ("Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit")
WALK_IN, LATE, LEAVES = "<b>Walker</b>", "Zed", "Kit"
#: What of the screen's slides is cut off, or lies over something else.
SPILLS = """() => [...document.querySelectorAll(".slide")].flatMap((slide) => {
    const others = [...slide.parentElement.children].map((each) => [each, each.hidden]);
    for (const [each] of others) each.hidden = each !== slide;
    const box = slide.getBoundingClientRect();
    const spilt = [...slide.querySelectorAll("li, .card, svg")].filter((each) => {
        const { bottom, right } = each.getBoundingClientRect();
        return bottom > Math.min(box.bottom, innerHeight) + 1 || right > box.right + 1;
    });
    for (const [each, hidden] of others) each.hidden = hidden;
    return spilt.map((each) => each.textContent);
})"""


@pytest.fixture
def site(orm_server):
    return orm_server


def open_screen(page, server, league):
    key = sharing_key(league, Opens.SCREEN, OPERATOR)
    page.goto(f"{server.url}/leagues/{league.slug}/screen/?key={key}")
    return page


def tables_of(number):
    tables = Table.objects.filter(round__number=number)
    return {table.number: [member.name for member in members_at(table)] for table in tables}


def seat_the_phones_together(organiser):
    for name in ON_PHONES:
        if name not in (first := tables_of(1)[1]):
            with organiser.page.expect_navigation():
                organiser.tick(name, next(each for each in first if each not in ON_PHONES))
            organiser.sees("have changed places")


def test_a_whole_night(site, new_page, new_phone, tmp_path):  # noqa: F811
    club = Club(name="The Dog and Duck")
    clients = {name: club.account(name) for name in ON_PHONES}
    for name in (*ON_PAPER, LATE):
        club[name]
    screen = open_screen(new_page(**TELEVISION), site, club.league)
    organiser = Organiser(new_page(**PHONE), site, club.league)

    def screen_says(text, part="header"):
        expect(screen.locator(part)).to_contain_text(text)
        assert screen.evaluate(SPILLS) == []
        assert club.league.join_code not in screen.content()
        assert organiser.too_small_or_wide() == []
        for whose, page in ("screen", screen), ("organiser", organiser.page):
            page.screenshot(path=tmp_path / f"{len(list(tmp_path.iterdir())):02}-{whose}.png")

    def enter_from_paper(number, but=None):
        for table, names in tables_of(number).items():
            if table != but:
                organiser.enter_result(table, *sorted(names))

    organiser.open("dashboard")
    organiser.follow("Start a night")
    organiser.page.get_by_text("Change the settings").click()
    organiser.page.get_by_label("Cut").fill("4")
    organiser.press("Start the night")
    night = Tournament.objects.get()
    phones = {name: new_phone(name, clients[name]) for name in ON_PHONES[:2]}
    for phone in phones.values():
        phone.open(f"tournament/{night.id}?league={club.slug}").button("Check in").click()
    screen_says("2 checked in", "main")
    organiser.tick(*ON_PHONES[2:], *ON_PAPER[:-1])
    typed = organiser.page.get_by_label("A walk-in's name")
    typed.fill(ON_PAPER[-1][:2])
    typed.press("Enter")
    typed.fill(WALK_IN)
    organiser.press("Add")
    screen_says("12 checked in", "main")

    # A search that is left in the box adds nobody.
    typed.fill("gu")
    organiser.press("Draw round 1")
    seat_the_phones_together(organiser)
    screen_says("Checking in")
    organiser.press("Start round 1")
    screen_says("Round 1 of 3 3 tables to finish")
    for number, names in tables_of(1).items():
        expect(screen.locator(".card").nth(number - 1).locator("bdi")).to_have_text(names)
    for phone in phones.values():
        expect(phone.page.get_by_role("heading", name="Table 1, with")).to_be_visible()
        phone.button("Play at this table").click()
        phone.page.wait_for_url(re.compile("#/match/"))
    for name in ON_PHONES[2:]:
        clients[name].server = site
        joined = clients[name].post("/matches", {"table": str(Table.objects.get(number=1).id)})
    match = api.Table(clients["Ada"], api.ok(joined))
    match.clients = {client.id: client for client in clients.values()}
    enter_from_paper(1, but=1)
    for seat, name in enumerate(tables_of(1)[1][:3]):
        expect(screen.locator(".to-play bdi")).to_have_text(name)
        if name in phones:
            phones[name].quick_turn()
        else:
            match.move("roll", clients[name])
            match.move("keep", clients[name], positions=[0, 1, 2, 3, 4])
        match.match = match.read()
        total = match.match["state"]["totals"][seat]
        expect(screen.locator("[data-total]").nth(seat)).to_have_text(f"({total})")
    screen_says("1 table to finish")
    match.play_out()
    organiser.sees("Round 1: all results in")

    organiser.follow("Who is here: 12")
    organiser.tick(LATE)
    organiser.press("Save")
    organiser.press("Draw round 2")
    organiser.press("Start round 2")
    screen_says("Round 2 of 3 4 tables to finish")
    assert sorted(map(len, tables_of(2).values())) == [3, 3, 3, 4]
    enter_from_paper(2, but=1)
    first, second, third, *rest = tables_of(2)[1]
    organiser.follow("Table 1")
    organiser.tap_in_order(second)
    expect(organiser.page.get_by_role("button", name="Next is a tie")).to_be_disabled()
    organiser.page.get_by_role("button", name="Undo").click()
    organiser.tap_in_order(first, second)
    organiser.page.get_by_role("button", name="Next is a tie").click()
    organiser.tap_in_order(third, *rest)
    organiser.press("Save result")
    organiser.sees(f"Table 1: 1. {first}, 2. {second}, 2. {third}")
    organiser.page.go_back()
    organiser.sees("Correct this result")
    organiser.follow(night.name)

    organiser.follow("Who is here: 13")
    organiser.tick(LEAVES)
    organiser.press("Save")
    organiser.press("Draw round 3")
    organiser.press("Start round 3")
    screen_says("Round 3 of 3 3 tables to finish")
    expect(screen.locator("main")).to_contain_text(LATE)
    expect(screen.locator("main")).not_to_contain_text(LEAVES)
    enter_from_paper(3)

    ranks = {row.name: row.rank for row in View(night).standings if row.name != LEAVES}
    organiser.press("Draw the best 4")
    organiser.press("Start the final")
    screen_says("Final 1 table to finish")
    # The last place may go by lot.
    best = tables_of(4)[1]
    assert sorted(ranks[name] for name in best) == [*ranks.values()][:4]
    organiser.enter_result(1, *reversed(best))
    organiser.sees(f"Won by {best[-1]}")
    screen_says(f"The winner {best[-1]}", "main")
    rows = clients["Ada"].all(f"/tournaments/{night.id}/standings")
    assert (len(rows), [row["name"] for row in rows[:4]]) == (13, best[::-1])
    lines = [f"{row['rank']} {row['name']} {row['points']:g}" for row in rows]
    lines = [line.replace(LEAVES, f"{LEAVES} withdrew") for line in lines]
    expect(screen.locator(".ranking", has_text="Tonight").locator("li")).to_have_text(lines)


def test_the_screen_turns_through_sixty_and_outlives_a_restart_but_not_its_key(
    site, new_page, browser_errors
):
    browser_errors.expect("ERR_CONNECTION|ERR_INCOMPLETE|ERR_EMPTY|status of 404")
    club, names = Club(), [f"Player number {number} of sixty" for number in range(60)]
    night = StagedNight(club, *names, name="Wednesday 23 September 2026", table_size=8)
    screen = new_page(**TELEVISION)
    night.play()
    night.start()
    screen.clock.install()
    open_screen(screen, site, club.league)
    seen = {"main": set(), "aside": set()}
    for _ in range(6):
        for part, found in seen.items():
            found.update(screen.locator(f"{part} li bdi:visible").all_inner_texts())
        screen.clock.run_for(8000)
    assert seen["main"] == seen["aside"] == set(names)
    assert screen.evaluate(SPILLS) == []
    assert screen.locator("h1").evaluate("name => name.scrollWidth <= name.clientWidth")

    site.kill()
    expect(screen.get_by_role("status")).to_have_text("Reconnecting…")
    night.tournament.drawn.filter(number=2).delete()
    night.play()
    site.start()
    expect(screen.locator("header")).to_contain_text("all results in", timeout=60_000)
    expect(screen.get_by_role("status")).to_be_hidden(timeout=60_000)

    renew_sharing_key(club.league, Opens.SCREEN, OPERATOR)
    expect(screen.get_by_role("status")).to_contain_text("stopped working", timeout=60_000)
    assert "Player" not in screen.content()
