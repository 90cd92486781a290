import re

from playwright.sync_api import expect


def test_a_guest_and_a_bot_share_a_phone_with_a_hint_and_a_review(ada):
    ada.open("new")
    ada.field("Seat 2").select_option("guest")
    ada.field("Guest’s name, seat 2").fill("Bo")
    ada.button("Add a seat").click()
    ada.field("Seat 3").select_option(label="Perfect bot")
    ada.page.get_by_text("Length, clock and seed").click()
    ada.field("Marks to win").fill("1")
    ada.answer("Seed, to play the same dice again", "demo")

    ada.move("Roll 5 dice")
    ada.button("Hint").click()
    expect(ada.main).to_have_text("Keep the 3")
    expect(ada.narrator).to_contain_text(re.compile(r"Best is to keep 3: \d+% to win the round"))
    ada.keep_all()
    expect(ada.prompt).to_have_text("Bo’s turn")

    ada.move("Roll 5 dice")
    ada.page.emulate_media(reduced_motion="no-preference")
    ada.page.clock.install(time=0)
    ada.page.clock.pause_at(3600)
    ada.keep_all()
    ada.page.clock.run_for(600)
    expect(ada.prompt).to_have_text("Perfect bot’s turn")
    ada.button("Skip ahead").press("Enter")
    ada.page.clock.resume()
    expect(ada.result).to_have_text("Perfect bot wins the match.")

    ada.follow("Replay and review")
    rows = ada.page.get_by_role("group", name="Luck and skill by seat").get_by_role("row")
    expect(rows.nth(1)).to_contain_text(f"−{-ada.read('/review')['seats'][0]['skill']:.2f}")
    expect(rows.nth(3)).to_contain_text("0.00100%")
    ada.button("Round 1: Ada gave away").click()
    expect(ada.prompt).to_have_text("Ada keeps 5, 3, 1, 4 and 5.")


def test_round_one_phone_the_table_says_who_was_last_and_who_gets_the_dice(ada):
    seats = [ada.client.seat, {"guest": "Bo"}, {"guest": "Cy"}]
    table = ada.client.create("three-man", seats, real_dice=True, rules={"forfeit_name": "sip"})
    table.move("roll", faces=[3])
    ada.open(f"match/{table.id}").tap_in(1, 4)
    expect(ada.prompt).to_have_text("Thumb on the table! Who was last?")
    ada.move("Cy was last")
    expect(ada.seat(2)).to_contain_text("1 × sip")

    ada.move("Cy calls")
    expect(ada.log).to_contain_text("Ada takes one sip as Three Man.")

    ada.tap_in(2, 2)
    for name in "Cy", "Ada":
        ada.page.get_by_role("group", name="Who gets the dice").get_by_text(name).click()
    ada.move("Give one each to Cy and Ada")
    expect(ada.prompt).to_contain_text("Cy’s turn: throw the die from Bo")
    ada.tap_in(5)
    ada.tap_in(6)
    expect(ada.felt.get_by_role("img", name="Thrown: 5, 6")).to_be_visible()

    ada.page.get_by_text("Leave or end").click()
    ada.move("Bo leaves")
    expect(ada.seat(1)).to_contain_text("left")
    ada.move("End the match")
    expect(ada.result).to_have_text("The match is over.")
    assert ada.dialogs == ["confirm", "confirm"]


def test_a_full_table_of_long_names_fits_a_narrow_phone(ada):
    guests = [{"guest": f"{'W' * 38}{number}"} for number in range(15)]
    table = ada.client.create("three-man", [ada.client.seat, *guests], real_dice=True)
    table.move("roll", faces=[3])
    table.move("roll", faces=[2, 2])
    ada.page.set_viewport_size({"width": 320, "height": 600})
    ada.open(f"match/{table.id}")
    expect(ada.main).to_have_text("Pick one or two")
    assert ada.page.evaluate("document.documentElement.scrollWidth") == 320
