from playwright.sync_api import expect

from tests.games.pages.play.phone import MARKUP


def test_two_browsers_play_threes_to_the_end_and_again(new_phone):
    ada, eve = new_phone().open(), new_phone()
    ada.answer("Your name", "Ada")
    ada.follow("New match")
    ada.page.get_by_text("Length, clock and seed").click()
    ada.field("Marks to win").fill("1")
    ada.answer("Seed, to play the same dice again", "demo")
    eve.page.goto(ada.field("Link to this match").input_value())
    eve.answer("Your name", MARKUP)

    ada.move("Roll 5 dice")
    expect(eve.page.get_by_role("img", name="Thrown: 5, 3, 1, 4, 5")).to_be_visible()
    ada.button("Die 2 shows 3").click()
    ada.button("Die 3 shows 1").click()
    ada.move("Keep the 3 and 1")
    ada.move("Roll 3 dice")
    ada.page.reload()
    expect(ada.page.locator(".tray").get_by_role("img", name="3, 1")).to_be_visible()
    expect(ada.dice).to_have_count(3)
    ada.keep_all()
    expect(ada.prompt).to_have_text(f"{MARKUP} is to roll 5 dice.")
    expect(eve.seat(0)).to_contain_text("total 7")
    expect(eve.felt).to_contain_text("Ada totals 7.")
    eve.quick_turn()

    for phone in ada, eve:
        expect(phone.result).to_have_text("Ada wins the match.")
        expect(phone.button("Get a recovery code")).to_be_visible()
        expect(phone.seat(1)).to_contain_text(f"2nd{MARKUP}")
        assert (phone.dialogs, phone.page.locator("img").count()) == ([], 0)
    assert [seat["place"] for seat in ada.read()["seats"]] == [1, 2]

    eve.button("Rematch").click()
    ada.button("Accept the rematch").click()
    expect(eve.prompt).to_have_text("Ada is to roll 5 dice.")
    expect(ada.prompt).to_have_text("Your turn")


def test_two_browsers_play_three_man_to_the_end(ada, new_phone):
    """This seed's one lap has a give, a crown and a race."""
    seats = [ada.client.seat, {"open": True}]
    table = ada.client.create("three-man-dry", seats, rules={"laps": 1}, seed=305)
    ada.open(f"match/{table.id}")
    eve = new_phone(MARKUP).open()
    eve.answer("Match code", ada.page.locator(".join-code").inner_text().lower())

    ada.move("Roll 1 die")
    expect(eve.seat(0).get_by_role("img", name="wears the hat")).to_be_visible()
    eve.move("Roll 2 dice")
    eve.page.reload()
    eve.move("Give both dice to Ada")
    expect(ada.prompt).to_have_text(f"Your turn: throw the dice from {MARKUP}")
    ada.move("Roll 2 dice")
    ada.move(f"Crown {MARKUP}")
    expect(ada.seat(1).get_by_role("img", name="wears the hat")).to_be_visible()
    eve.move("Roll 2 dice")
    ada.move("Roll 2 dice")
    ada.move("Roll 2 dice")

    race = ada.page.locator(".race")
    assert race.bounding_box()["height"] > 150
    with ada.page.expect_request("**/react?*") as sent:
        ada.moving(race.click)
    assert sent.value.post_data_json["roll"] == 6
    ada.move("Roll 2 dice")

    for phone in ada, eve:
        expect(phone.result).to_have_text("The match is over.")
        expect(phone.seat(0)).to_contain_text("1 point 8 sec")
        expect(phone.seat(1)).to_contain_text("2 points")
        expect(phone.log).to_contain_text(f"{MARKUP} takes one point for losing")
        assert (phone.dialogs, phone.page.locator("img").count()) == ([], 0)
