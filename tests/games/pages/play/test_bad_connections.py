from playwright.sync_api import expect


def test_a_move_whose_answer_is_lost_is_made_once(ada, browser_errors):
    browser_errors.expect("status of 503|ERR_FAILED")
    table, keys = ada.client.create(), []

    def unreliable(route):
        keys.append(route.request.headers["idempotency-key"])
        if len(keys) == 1:
            route.fulfill(status=503, json={"status": 503, "code": "unavailable", "detail": "."})
        elif len(keys) == 2:
            route.fetch()
            route.abort()
        else:
            route.continue_()

    ada.page.route("**/roll?*", unreliable)
    ada.open(f"match/{table.id}")
    with ada.page.expect_response(lambda answer: "/roll?" in answer.url and answer.ok):
        ada.button("Roll 5 dice").dblclick()
    expect(ada.dice).to_have_count(5)
    expect(ada.notice).to_be_empty()
    assert keys == [keys[0]] * 3
    assert [event["type"] for event in table.events()].count("rolled") == 1


def test_a_refused_stream_is_opened_again_and_misses_nothing(ada, browser_errors):
    browser_errors.expect("status of 503")
    table = ada.client.create(real_dice=True)
    ada.page.route("**/stream?*", lambda route: route.fulfill(status=503))
    ada.open(f"match/{table.id}")
    expect(ada.page.get_by_text("Reconnecting…")).to_be_visible()

    table.turn(1, 2, 3, 4, 5)
    ada.page.unroute("**/stream?*")
    expect(ada.log).to_contain_text("Ada totals 12.Ada keeps 1, 2, 3, 4 and 5.Ada rolls")
    expect(ada.page.get_by_text("Reconnecting…")).to_be_hidden()
