from functools import partial

from django.template.defaultfilters import floatformat
from playwright.sync_api import expect

from tests.support.api import sign_up

FITS = """() => {
    const splitsAWord = ({ firstChild: text }) =>
        text.data && [...text.data.matchAll(/\\w+/g)].some(({ index, 0: word }) => {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            return range.getClientRects().length > 1;
        });
    const toRead = ".prompt, .throw, .upshot li, .seat .name, .controls button";
    const faults = [...document.querySelectorAll(toRead)].filter((element) => {
        element.scrollIntoView({ block: "nearest" });
        const { left, right, top, bottom } = element.getBoundingClientRect();
        const above = document
            .elementsFromPoint((left + right) / 2, (top + bottom) / 2)
            .find((each) => !each.matches(".shield"));
        const isCut = element.scrollWidth > element.clientWidth + 1 || splitsAWord(element);
        return !element.contains(above) || isCut;
    });
    return [document.documentElement.scrollWidth, faults.map((fault) => fault.outerHTML)];
}"""


def test_the_lobby_and_the_rules_are_this_matchs(ada):
    seats = [ada.client.seat, {"open": True}]
    table = ada.client.create(seats=seats, rules={"target": 7, "move_seconds": 120})
    ada.open(f"match/{table.id}")
    expect(ada.page.get_by_text("Threes · first to 7 marks · 2 minutes a move")).to_be_visible()
    ada.follow("Rules")
    expect(ada.page.get_by_text("you have 120 seconds for a move")).to_be_visible()


def test_figures_are_rounded_as_on_the_public_pages(ada):
    figures = [1.45, 2.25, -1.45, -0.04, 1234.56]
    rounding = """async (figures) => {
        const { decimal } = await import("/static/play/ui/words.js");
        return figures.map((figure) => decimal(figure));
    }"""
    assert ada.open().page.evaluate(rounding, figures) == [floatformat(n, 1) for n in figures]


def test_a_roll_off_shows_its_tie_and_tells_namesakes_apart(ada, site):
    seats = [ada.client.seat, {"guest": "ada"}, {"guest": "שרה"}]
    table = ada.client.create(seats=seats, real_dice=True, rules={"ties": "roll_off"})
    for face in 1, 1, 2:
        table.turn(face, 3, 3, 3, 3)
    ada.open(f"match/{table.id}")
    assert ada.page.locator(".last-round").text_content() == (
        "Round 1: Ada (1) 1, ada (2) 1, \u2068שרה\u2069 2. "
        "Ada (1) and ada (2) are tied, and roll off."
    )
    expect(ada.felt).to_contain_text("Ada (1) and ada (2) are tied, and roll off.")


def test_sixteen_seats_on_a_small_phone_cover_and_cut_nothing(ada, site):
    cy, guests = sign_up("Cy", site), [{"guest": f"Christopher Robin {n}"} for n in range(14)]
    seats = [ada.client.seat, *guests, cy.seat]
    table = ada.client.create("three-man", seats, real_dice=True, late_arrivals=True)
    table.join(cy)
    table.move("roll", faces=[3])
    ada.page.set_viewport_size({"width": 320, "height": 553})
    ada.open(f"match/{table.id}")
    expect(ada.page.get_by_text("The table is full.")).to_be_attached()
    # A drink; a race with another phone; and then one that only this phone is left in.
    for name, body in (
        ("roll", {"faces": [1, 2]}),
        ("roll", {"faces": [1, 4]}),
        ("react", {"by": cy}),
    ):
        ada.moving(partial(table.move, name, **body))
        expect(ada.prompt).to_be_in_viewport(ratio=1)
        assert ada.page.evaluate(FITS) == [320, []]


def test_an_erased_player_is_not_offered_and_the_rest_are_in_a_readers_order(ada, site):
    others = [sign_up(name, site) for name in ("Zoe", "Gone", "Émile", "adam")]
    ada.client.create(seats=[other.seat for other in others])
    others[1].request("DELETE", "/players/me")
    invited = ada.open("new").field("Seat 2").get_by_role("option", name="Invite")
    expect(invited).to_have_text(["Invite adam", "Invite Émile", "Invite Zoe"])


def test_refusals_are_in_a_players_words(ada, browser_errors):
    browser_errors.expect("status of 4")
    ada.open("match/00000000-0000-0000-0000-000000000000")
    expect(ada.page.get_by_text("It is not there, or it belongs to a private")).to_be_visible()
    ada.open("new").field("Seat 2").select_option("me")
    ada.button("Start the match").click()
    expect(ada.notice).to_contain_text("Seat 2, Ada (you): Nobody sits twice.")
    table = ada.client.create("three-man", late_arrivals=True)
    ada.open().answer("Match code", table.join_code)
    expect(ada.notice).to_contain_text("You have a seat in that match already.")


def test_a_notice_does_not_cover_the_prompt(ada, browser_errors):
    browser_errors.expect("status of 409")
    table = ada.client.create(seats=[{"guest": f"Guest {n}"} for n in range(6)])
    ada.page.set_viewport_size({"width": 320, "height": 553})
    problem = {"status": 409, "code": "busy", "detail": "A refusal may be a long one. " * 5}
    ada.page.route("**/roll?*", lambda route: route.fulfill(status=409, json=problem))
    ada.open(f"match/{table.id}")
    for scrolled in 0, 100:
        expect(ada.main).to_be_visible()
        ada.page.evaluate(f"scrollTo(0, {scrolled})")
        ada.main.click()
        expect(ada.notice).to_contain_text("A refusal")
        notice, prompt = ada.notice.bounding_box(), ada.prompt.bounding_box()
        assert notice["y"] + notice["height"] <= prompt["y"] < 300
        ada.button("Dismiss").click()
