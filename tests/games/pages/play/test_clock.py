from playwright.sync_api import expect


def test_the_table_follows_the_moves_that_the_clock_makes(ada):
    table = ada.client.create(rules={"move_seconds": 1})
    ada.open(f"match/{table.id}")
    expect(ada.log).to_contain_text("Ada runs out of time")
    expect(ada.page.get_by_text("Once more, and Ada will be out").first).to_be_attached()
    table.send("finish")
    expect(ada.result).to_be_visible()
    expect(ada.page.get_by_role("timer")).to_have_count(0)
