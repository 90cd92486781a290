from playwright.sync_api import expect

from tests.support.api import sign_up


def test_a_host_frees_a_seat_and_starts_early_while_a_stranger_watches(ada, new_phone, site):
    table = ada.client.create(seats=[ada.client.seat, *[{"open": True}] * 3])
    ada.open(f"match/{table.id}")
    watcher = new_phone().open(f"match/{table.id}")
    expect(ada.page.locator(".join-code")).to_have_text(table.join_code)
    expect(watcher.field("Your name")).to_be_visible()
    assert table.join_code not in watcher.page.content()

    table.join(sign_up("Cy", site), code=table.join_code)
    ada.button("Free seat: Cy").click()
    expect(ada.button("Free seat: Cy")).to_be_hidden()
    ada.answer("Seat a guest on this device", "Bo")
    expect(ada.button("Stand up: Bo")).to_be_visible()
    ada.button("Start with 2").click()
    ada.move("Roll 5 dice")

    expect(watcher.log).to_contain_text("Ada rolls")
    expect(watcher.page.get_by_role("button")).to_have_count(0)


def test_invitations_and_turns_arrive_unasked_and_listed_matches_need_no_code(ada, site):
    cy = sign_up("Cy", site)
    listed = cy.create(seats=[{"open": True}, {"guest": "Listed guest"}], listed=True)
    ada.open().follow("Listed guest")
    ada.button("Take a seat").click()
    expect(ada.prompt).to_have_text("Your turn")
    listed.move("finish")

    ada.follow("Your matches")
    expect(ada.page.get_by_role("heading", name="Hello, Ada")).to_be_visible()
    table = cy.create(seats=[cy.seat, ada.client.seat], real_dice=True)
    link = ada.page.get_by_role("link", name="Threes with Cy")
    expect(link).to_contain_text("Invited")
    table.join(ada.client)
    table.turn(1, 2, 3, 4, 5)
    expect(link).to_contain_text("Your turn")
    expect(ada.page).to_have_title("(1) Your matches · Trey")
