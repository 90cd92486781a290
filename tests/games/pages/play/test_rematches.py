from playwright.sync_api import expect

from tests.support.api import Table, ok, sign_up


def played_by(host, other):
    """A match with real dice that the host has just won."""
    table = host.create(seats=[host.seat, other.seat], real_dice=True, rules={"target": 1})
    table.join(other)
    table.turn(1, 1, 1, 1, 1)
    table.turn(2, 2, 2, 2, 2)
    return table


def test_whoever_declines_can_think_again_before_and_after_it_is_called_off(ada, site):
    cy = sign_up("Cy", site)
    table = played_by(cy, ada.client)
    first = Table(cy, ok(table.send("rematch"), 201))
    ada.open(f"match/{table.id}")
    expect(ada.main).to_have_text("Accept the rematch")
    first.move("leave", cy)
    ada.open(f"match/{first.id}").button("Decline: Ada").click()
    ada.button("Take your seat back").click()
    ada.button("Stand up: Ada").click()
    expect(ada.button("Take your seat back")).to_be_visible()

    first.move("finish")
    ada.button("Rematch").click()
    expect(ada.page.get_by_text("The match is waiting for Cy to sit down.")).to_be_visible()
    assert (ada.read()["rematch_of"], ada.read()["host"]) == (table.id, ada.client.id)
    ada.button("Stand up: Ada").click()
    ada.button("Take a seat").click()
    expect(ada.button("Stand up: Ada")).to_be_visible()


def test_undo_is_offered_only_while_no_rematch_is_in_its_way(ada, site, browser_errors):
    browser_errors.expect("status of 409.*/rematch")
    table = played_by(ada.client, sign_up("Cy", site))
    rematch = Table(ada.client, ok(table.send("rematch"), 201))
    ada.open(f"match/{table.id}")
    expect(ada.main).to_have_text("Go to the rematch")
    expect(ada.button("Undo the last move")).to_have_count(0)
    ada.main.click()
    ada.button("Call it off").click()
    expect(ada.result).to_have_text("The match is called off.")
    assert ada.read()["id"] == rematch.id
    ada.follow("The match before")
    ada.move("Undo the last move")
    expect(ada.prompt).to_have_text("Cy is to keep at least one die.")

    ada.open(f"match/{rematch.id}").button("Rematch").click()
    expect(ada.prompt).to_have_text("Cy is to keep at least one die.")
