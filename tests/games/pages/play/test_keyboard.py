from playwright.sync_api import expect


def test_a_match_is_played_and_heard_with_no_pointer(ada):
    rules = {"target": 1, "must_keep_zeros": True, "move_seconds": 3600}
    table = ada.client.create(rules=rules, seed="demo")
    keyboard = ada.open(f"match/{table.id}").page.keyboard

    def enter():
        ada.moving(lambda: keyboard.press("Enter"))

    expect(ada.page.get_by_role("heading", level=1)).to_be_focused()
    expect(ada.page.get_by_role("timer")).to_contain_text("59:")
    keyboard.press("Tab")
    enter()
    expect(ada.narrator).to_contain_text("Ada rolls 5, 3, 1, 4 and 5. Ada’s turn: tap the dice")
    expect(ada.main).to_be_focused()

    keyboard.press("2")
    expect(ada.button("Die 2 shows 3, and must be kept")).to_have_attribute("aria-pressed", "true")
    keyboard.press("Shift+Tab")
    keyboard.press("Shift+Tab")
    keyboard.press("Space")
    expect(ada.button("Die 5 shows 5")).to_be_focused()
    expect(ada.main).to_have_text("Keep the 3 and 5")

    # The focused die goes when a move arrives from elsewhere, and the focus must not go with it.
    table.move("keep", faces=[5, 3, 1, 4, 5])
    expect(ada.button("Roll 5 dice")).to_be_focused()
    enter()
    for position, die in enumerate(ada.dice.all(), 1):
        if die.get_attribute("aria-pressed") == "false":
            keyboard.press(str(position))
    enter()
    expect(ada.narrator).to_contain_text("Bo wins the match.")
    expect(ada.page.get_by_role("heading", level=1)).to_be_focused()
