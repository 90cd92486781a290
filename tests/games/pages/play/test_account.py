import json

from playwright.sync_api import expect

from tests.support.api import Client, ok


def stored(phone):
    return json.loads(phone.page.evaluate("localStorage['trey.player']"))


def greets(phone, name):
    expect(phone.page.get_by_role("heading", name=f"Hello, {name}")).to_be_visible()


def signed_up(new_phone, name):
    phone = new_phone().open()
    phone.answer("Your name", name)
    greets(phone, name)
    return phone


def test_a_player_signs_in_elsewhere_downloads_and_erases_themselves(new_phone, browser_errors):
    browser_errors.expect("status of 401")
    phone, other = signed_up(new_phone, "Ada"), signed_up(new_phone, "Stray")
    phone.follow("Account")
    phone.button("Add a device").click()
    expect(phone.page.get_by_role("img", name="QR code that signs in")).to_be_visible()
    other.open(f"sign-in?code={phone.page.locator('.long-code').inner_text()}")
    other.button("Sign in").click()
    greets(other, "Ada")
    assert "signed in as Stray. It has no recovery code" in other.questions[0]

    phone.answer("Your name", "Ada L")
    expect(phone.page.get_by_role("heading", name="Ada L")).to_be_visible()
    other.page.evaluate("dispatchEvent(new Event('online'))")
    greets(other, "Ada L")

    other.follow("Account")
    with other.page.expect_download() as saved:
        other.button("Download").click()
    assert json.loads(saved.value.path().read_text())["player"]["name"] == "Ada L"
    other.button("Remove The first device").click()
    expect(other.button("Remove The first device")).to_be_hidden()
    phone.page.reload()
    expect(phone.button("Start playing")).to_be_visible()

    other.button("Erase account").click()
    expect(other.button("Start playing")).to_be_visible()
    assert "guests are erased too" in other.questions[-1]


def test_an_account_outlives_storage_and_signing_out(new_phone, site):
    phone = signed_up(new_phone, "Ada")
    player = stored(phone)
    phone.page.evaluate("localStorage.clear()")
    phone.page.route("**/play/session", lambda route: route.fulfill(body="no answer"))
    phone.follow("Account")
    expect(phone.page.get_by_role("heading", name="Ada", exact=True)).to_be_visible()
    phone.page.unroute("**/play/session")
    phone.open()
    phone.page.reload()
    greets(phone, "Ada")
    assert phone.page.evaluate("document.cookie") == ""

    phone.follow("Account")
    phone.button("Get a recovery code").click()
    code = phone.page.locator(".long-code").inner_text()
    phone.page.get_by_role("button", name="Sign out", exact=True).click()
    phone.page.get_by_text("I already play").click()
    assert Client(player["token"], server=site).get("/players/me").status_code == 401
    phone.answer("Recovery or device code", code.lower())
    greets(phone, "Ada")
    assert stored(phone)["id"] == player["id"]


def test_an_old_welcome_tab_and_a_wrong_code_make_no_second_account(ada, new_phone, browser_errors):
    browser_errors.expect("status of 403")
    table = ada.client.create(seats=[ada.client.seat, {"open": True}])
    phone = new_phone().open(f"match/{table.id}?code=WRONG2")
    old_tab = phone.page.context.new_page()
    old_tab.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    old_tab.goto(f"{phone.server.url}/play/")
    old_tab.get_by_label("Your name").fill("Someone else")

    expect(phone.page.get_by_text("I already play")).to_be_visible()
    phone.answer("Your name", "Bo")
    expect(phone.notice).to_contain_text("This invitation does not work")
    player = stored(phone)
    old_tab.get_by_role("button", name="Start playing").click()
    expect(old_tab.get_by_role("heading", name="Hello, Bo")).to_be_visible()
    phone.open(f"match/{table.id}?code=STALE2").page.reload()
    phone.button("Take a seat").click()
    phone.answer("The host’s code", table.join_code)
    expect(phone.prompt).to_be_visible()
    assert ok(ada.client.get(table.path))["seats"][1]["player"]["id"] == player["id"]
