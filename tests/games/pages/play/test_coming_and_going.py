from playwright.sync_api import expect

from tests.support.api import ok, sign_up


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


def test_a_rematch_that_was_called_off_is_neither_offered_nor_opened(ada, site):
    cy = sign_up("Cy", site)
    table = cy.create(seats=[cy.seat, ada.client.seat])
    table.join(ada.client)
    table.move("finish")
    first = ok(cy.post(f"{table.path}/rematch"), 201)["id"]
    ada.open(f"match/{table.id}")
    expect(ada.main).to_have_text("Accept the rematch")
    ok(cy.post(f"/matches/{first}/finish"))
    expect(ada.main).to_have_text("Rematch")
    ada.main.click()
    expect(ada.page.get_by_text("Invited", exact=True)).to_be_visible()
    assert ada.read()["rematch_of"] == first

    ada.button("Stand up: Ada").click()
    ada.button("Take a seat").click()
    expect(ada.button("Stand up: Ada")).to_be_visible()
    ada.follow("Your matches")
    expect(ada.page.get_by_role("link", name="Abandoned")).to_have_count(2)
