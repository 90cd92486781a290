import re

from playwright.sync_api import expect

from tests.support.api import sign_up


def test_a_latecomer_joins_is_removed_comes_back_and_ends_it_for_a_host_who_left(ada, new_phone):
    ada.open("new").page.get_by_text("Three Man", exact=True).click()
    ada.field("Seat 2").select_option("guest")
    ada.answer("Guest’s name, seat 2", "Bo")
    ada.page.get_by_text("Add a player").click()
    expect(ada.page.get_by_role("img", name="QR code to join")).to_be_visible()
    code = ada.page.locator(".join-code").inner_text()
    cy = new_phone()
    cy.page.goto(ada.field("Link to this match").input_value())
    cy.answer("Your name", "Cy")
    expect(ada.felt).to_contain_text("Cy joins the table.")

    ada.page.get_by_text("Someone has gone").click()
    ada.move("Remove Cy")
    expect(cy.felt).to_contain_text("Cy is removed from the match.")
    expect(cy.button("Come back")).to_be_in_viewport()
    expect(ada.page.locator(".join-code")).not_to_have_text(code)
    ada.button("Let Cy back in").click()
    expect(ada.page.get_by_text("Cy can come back")).to_be_visible()
    cy.move("Come back")

    ada.page.get_by_text("Leave or end").click()
    ada.move("Ada leaves")
    cy.page.get_by_text("Leave or end").click()
    cy.move("End the match")
    expect(ada.result).to_have_text("The match is over.")


def test_a_slip_on_the_deciding_move_is_undone_on_every_phone(ada, new_phone):
    table = ada.client.create(real_dice=True, rules={"target": 1})
    table.turn(1, 1, 1, 1, 1)
    table.turn(2, 2, 2, 2, 2)
    watcher = new_phone().open(f"match/{table.id}")
    expect(watcher.result).to_have_text("Ada wins the match.")
    ada.open(f"match/{table.id}").move("Undo the last move")
    expect(watcher.prompt).to_have_text("Bo is to keep at least one die.")
    expect(watcher.felt).to_contain_text("The last move is taken back.")


def test_a_player_of_threes_is_offered_the_removal_of_a_host_who_is_awaited(
    ada, site, browser_errors
):
    browser_errors.expect("status of 403")
    cy = sign_up("Cy", site)
    table = cy.create(seats=[cy.seat, ada.client.seat])
    table.join(ada.client)
    ada.open(f"match/{table.id}").page.get_by_text("Someone has gone").click()
    ada.button("Remove Cy").click()
    expect(ada.notice).to_have_text(re.compile(r"^Give Cy \d+ more seconds\.Dismiss"))
