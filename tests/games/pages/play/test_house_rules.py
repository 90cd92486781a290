import re

from playwright.sync_api import expect

from tests.games.pages.play.phone import MARKUP


def new_three_man(phone):
    phone.open("new")
    phone.page.get_by_role("radio", name="Three Man").check()
    phone.field("Seat 2").select_option("guest")
    phone.field("Guest’s name, seat 2").fill("Bo")


def variant_menu(phone):
    return phone.page.get_by_role("combobox", name="Variant")


def test_a_host_changes_a_preset_reads_it_plays_it_and_finds_it_again(ada, browser_errors):
    browser_errors.expect("status of 422")
    new_three_man(ada)
    variant_menu(ada).select_option(label="Loose hat")
    ada.button("Add a seat").click()
    ada.field("Guest’s name, seat 3").fill("Cy")
    ada.page.get_by_label("We throw real dice").check()
    ada.page.get_by_text("Change the rules").click()

    shed_drink = ada.page.get_by_role("combobox", name="Who pays for the shedding throw")
    shed_drink.select_option("new")
    expect(ada.page.locator(".warning")).to_contain_text(
        "Where a shed hat goes: A hat that is shed"
    )
    ada.button("Start the match").click()
    expect(ada.notice).to_contain_text("Where a shed hat goes: A hat that is shed")
    shed_drink.select_option("old")
    expect(ada.page.locator(".warning")).to_have_count(0)

    ada.button("6, 6 Hand out ×6").click()
    for _ in range(6):
        ada.button("Hand out: one more").click()
    expect(ada.button("Hand out: one more")).to_be_disabled()
    ada.answer("Note", MARKUP)
    ada.page.get_by_text("Read the rules").click()
    expect(ada.page.get_by_role("listitem").filter(has_text="Hand out 12")).to_contain_text(MARKUP)
    ada.button("Start the match").click()

    expect(ada.felt.get_by_role("img", name="The hat is on the table")).to_be_visible()
    ada.move("Dice off the table")
    expect(ada.seat(0).get_by_role("img", name="wears the hat")).to_be_visible()
    ada.tap_in(6, 6)
    expect(ada.felt).to_contain_text(f"Ada's throw says “{MARKUP}”.")
    names = ada.page.get_by_role("group", name="Who takes them")
    for name in "Bo", "Bo", "Cy":
        names.get_by_role("button", name=name).click()
    ada.move("Hand out 12")
    ada.move("Cy broke a rule")
    assert ada.read()["state"]["drinks"] == [1, 8, 5]
    assert (ada.dialogs, ada.page.locator("img").count()) == ([], 0)

    played = ada.read()["rules"]
    new_three_man(ada)
    earlier = variant_menu(ada).get_by_role("option", name="As on")
    variant_menu(ada).select_option(earlier.get_attribute("value"))
    ada.button("Start the match").click()
    ada.button("Roll 2 dice").wait_for()
    assert ada.read()["rules"] == played


def test_a_wrong_field_that_is_folded_away_is_opened_and_named(ada, browser_errors):
    browser_errors.expect("status of 422")
    new_three_man(ada)
    for fold, label in ("Length, clock and seed", "Laps"), ("Change the rules", "Calls per lap"):
        ada.page.get_by_text(fold).click()
        ada.field(label).fill("100")
        ada.page.get_by_text(fold).click()
        expect(ada.field(label)).to_be_hidden()
        ada.button("Start the match").click()
        expect(ada.field(label)).to_be_focused()
        ada.field(label).fill("2")
    ada.button("Start the match").click()
    expect(ada.page).to_have_url(re.compile("#/match/"))


def test_a_guest_of_the_table_sees_a_races_note_and_fouls_only_their_own_seat(ada, new_phone):
    bo = new_phone("Bo")
    rules = {"opening": "none", "fouls": "drink", "notes": {"1:4": MARKUP}}
    seats = [ada.client.seat, bo.client.seat]
    table = ada.client.create("three-man", seats, real_dice=True, rules=rules)
    table.join(bo.client)
    bo.open(f"match/{table.id}").move("I broke a rule")
    expect(bo.button("Dice off the table")).to_be_disabled()
    table.move("roll", faces=[1, 4])
    bo.move(MARKUP)
    expect(bo.seat(0)).to_contain_text("1 drink")
    assert (bo.dialogs, bo.page.locator("img").count()) == ([], 0)
