from playwright.sync_api import expect

from tests.support.api import sign_up


def test_the_table_follows_the_clocks_moves_and_warns_before_the_third(ada, site):
    table = ada.client.create(seats=[ada.client.seat, {"open": True}], rules={"move_seconds": 1})
    with ada.page.expect_response("**/stream?*"):
        ada.open(f"match/{table.id}")
    table.join(sign_up("Bo", site), code=table.join_code)
    expect(ada.log).to_contain_text("Ada runs out of time")
    expect(ada.narrator).to_contain_text("Once more, and you will be out of the match.")
    table.send("finish")
    expect(ada.result).to_be_visible()
    expect(ada.page.get_by_role("timer")).to_have_count(0)
