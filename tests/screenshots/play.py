"""Takes the picture of the table in the browser."""

from tests.games.pages.play.conftest import ada, new_phone, site  # noqa: F401
from tests.screenshots.strips import save_strip, screen_from
from tests.support.api import sign_up


def test_take_the_picture(ada, site, new_page):  # noqa: F811
    threes = ada.client.create(seats=[ada.client.seat, {"bot": "perfect"}], seed="demo")
    ada.open(f"match/{threes.id}").move("Roll 5 dice")
    for die in 1, 2:
        ada.dice.nth(die).click()
    keeping = ada.page.screenshot()

    friends = [sign_up(name, site) for name in ("Bo", "Cy")]
    party = ada.client.create("three-man", [each.seat for each in (ada.client, *friends)], seed="2")
    for friend in friends:
        party.join(friend)
    while party.match["state"]["phase"] != "react":
        party.play_out(most=1)
    ada.open(f"match/{party.id}").page.get_by_role("button", name="!").wait_for()
    racing = ada.page.screenshot()

    threes.match = threes.read()
    ada.open(f"replay/{threes.play_out().id}")
    ada.page.get_by_role("heading", name="Luck and skill").wait_for()
    review = screen_from(ada.page.get_by_role("heading", name="The dice are true"))
    save_strip(new_page, "play", [keeping, racing, review])
