"""Letting apps in and out: the example app on a stock OAuth client, and the Account screen."""

import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.games.pages.play.phone import MARKUP
from tests.games.pages.play.test_account import greets, signed_up, stored
from tests.players.test_oauth import query_with
from tests.support.api import Client, ok, sign_up
from tests.support.server import ROOT

DEVICE_CODE, RECOVERY_CODE = "/players/me/device-code", "/players/me/recovery-code"


@pytest.fixture(scope="module")
def example_app(tmp_path_factory):
    """Its address, which is another origin than Trey's."""
    folder = shutil.copytree(ROOT / "docs/examples/app", tmp_path_factory.mktemp("app") / "app")
    install = ["npm", "install", "--prefer-offline", "--no-audit", "--no-fund"]
    subprocess.run(install, cwd=folder, check=True)
    files = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://localhost:{server.server_port}/"
        server.shutdown()


def ask_for_consent(phone, app):
    phone.page.goto(app)
    phone.answer("Trey's address", phone.server.url)
    expect(heading(phone, "“Pocket Threes” asks to use your account")).to_be_visible()


def heading(phone, name):
    return phone.page.get_by_role("heading", name=name)


def card(phone, title):
    return phone.page.locator(".card").filter(has=heading(phone, title))


def sign_in(phone, code, under="I already play"):
    phone.page.get_by_text(under, exact=True).click()
    phone.answer("Recovery or device code", code)


def test_a_newcomer_signs_up_on_the_way_into_an_app_and_plays_a_turn(
    new_phone, example_app, site, browser_errors
):
    browser_errors.expect("status of 401")
    phone, cy = new_phone(), sign_up(MARKUP, site)
    ask_for_consent(phone, example_app)
    expect(phone.page.get_by_text(example_app.split("/")[2])).to_be_visible()
    expect(card(phone, "It will be able to").get_by_role("listitem")).to_have_count(2)
    phone.answer("Your name", "Ada")
    phone.button("Allow").wait_for()
    ada = Client(stored(phone)["token"], stored(phone)["id"], site)
    table = cy.create(seats=[ada.seat, cy.seat])
    phone.button("Allow").click()

    expect(phone.page.locator("#inbox")).to_contain_text(f"invited to Threes with {MARKUP}")
    assert phone.page.url == example_app
    phone.button("Accept").click()
    phone.button("Roll").click()
    phone.button("Keep").wait_for()
    for die in phone.page.get_by_role("checkbox").all():
        die.check()
    phone.button("Keep").click()
    expect(heading(phone, "Nothing waits for Ada")).to_be_visible()
    assert table.read()["awaiting"][0]["seat"] == 1

    phone.open("account")
    expect(card(phone, "Apps")).to_contain_text("Pocket ThreesCan read and play for you")
    expect(card(phone, "Apps")).to_contain_text("Last used")
    expect(card(phone, "Devices")).not_to_contain_text("Pocket Threes")
    phone.button("Remove Pocket Threes").click()
    expect(phone.button("Remove Pocket Threes")).to_be_hidden()
    phone.page.goto(example_app)
    expect(phone.notice).to_contain_text("revoked")


def test_an_old_player_denies_an_app_then_signs_in_on_the_way_and_the_app_signs_out(
    new_phone, example_app, site
):
    phone, ada = new_phone(), sign_up("Ada", site)
    ask_for_consent(phone, example_app)
    phone.button("Deny").click()
    expect(phone.notice).to_have_text("access_denied")

    ask_for_consent(phone, example_app)
    sign_in(phone, ok(ada.post(DEVICE_CODE), 201)["code"])
    phone.button("Allow").wait_for()
    # The cookie is for /play/, and must serve this page too.
    phone.page.evaluate("localStorage.clear()")
    phone.page.reload()
    phone.button("Allow").click()
    expect(heading(phone, "Nothing waits for Ada")).to_be_visible()
    assert ada.all("/players/me/tokens")[-1]["scopes"] == ["read", "play"]
    phone.button("Sign out").click()
    expect(phone.button("Sign in with Trey")).to_be_visible()
    assert [each["scopes"] for each in ada.all("/players/me/tokens")] == [None, None]


def test_an_apps_name_is_shown_as_text(ada):
    ada.page.goto(f"{ada.server.url}/oauth/authorize?{query_with(client_id=MARKUP)}")
    expect(heading(ada, f"“{MARKUP}” asks")).to_be_visible()
    assert ada.dialogs == []


def test_account_makes_limited_tokens_and_codes_which_sign_no_device_in(
    ada, new_phone, site, browser_errors
):
    browser_errors.expect("status of 403")
    ada.open("account").page.get_by_text("Let in a script or a chat bot").click()
    ada.field("Play for you").uncheck()
    ada.answer("Script’s name", "My charts")
    token = ada.field("The script’s token").input_value()
    ada.field("Keep score and manage your leagues").check()
    ada.button("Make a code for a chat bot").click()
    code = ada.page.locator(".long-code").inner_text()

    other = signed_up(new_phone, "Cy")
    for typed in (token, code):
        other.open("sign-in").page.reload()
        other.answer("Recovery or device code", typed)
        expect(other.notice).to_contain_text("That one is for an app")
    greets(other.open(), "Cy")

    bot = ok(Client(server=site).post("/players/recover", {"code": code, "label": "Bot"}), 201)
    ok(Client(bot["token"], server=site).get("/players/me"))
    expect(ada.page.locator(".long-code")).to_be_hidden()
    apps = card(ada, "Apps").get_by_role("listitem")
    expect(apps).to_contain_text(["My chartsCan readSince", "BotCan read and manage your leagues"])


def test_signing_out_everywhere_else_offers_a_new_recovery_code(ada):
    app = ada.client.limited("play")
    ada.open("account").button("Get a recovery code").click()
    old = ada.page.locator(".long-code").inner_text()
    ada.button("Sign out everywhere else").click()
    expect(card(ada, "Recovery code")).to_contain_text("no recovery code works now")
    expect(ada.button("Remove An app")).to_be_hidden()
    assert app.get("/players/me").status_code == 401
    ada.button("Get a recovery code").click()
    assert ada.page.locator(".long-code").inner_text() != old
    assert len(ada.questions) == 1


def test_an_old_screen_asks_before_it_replaces_a_recovery_code(ada, site):
    table = ada.client.create().play_out()
    ada.open(f"match/{table.id}").button("Get a recovery code").wait_for()
    code = ok(ada.client.post(RECOVERY_CODE), 201)
    ada.page.remove_listener("dialog", ada._accept)
    ada.page.once("dialog", lambda dialog: dialog.dismiss())
    ada.button("Get a recovery code").click()
    expect(ada.button("Get a recovery code")).to_be_hidden()
    ok(Client(server=site).post("/players/recover", code), 201)


def test_signing_out_warns_with_no_recovery_code_though_there_is_another_device(ada):
    ok(ada.client.post("/players/me/tokens"), 201)
    with ada.open("account").page.expect_event("dialog"):
        ada.page.get_by_role("button", name="Sign out", exact=True).click()
    assert "no recovery code" in ada.questions[0]


def test_a_device_code_whose_answer_is_lost_still_signs_in_one_device(
    ada, new_phone, browser_errors
):
    browser_errors.expect("ERR_FAILED")
    ada.open("account").button("Add a device").click()
    other = new_phone().open()
    other.page.route("**/players/recover", lambda route: (route.fetch(), route.abort()), times=1)
    sign_in(other, ada.page.locator(".long-code").inner_text())
    greets(other, "Ada")
    expect(ada.button("Add a device")).to_be_visible()
    expect(card(ada, "Devices").get_by_role("listitem")).to_have_count(2)


def test_the_home_screen_shows_the_inbox_and_asks_for_no_guests(ada, site):
    cy, asked = sign_up("Cy", site), []
    ada.client.create(seats=[{"guest": "Bo"}, ada.client.seat])
    ada.page.on("request", lambda request: asked.append(request.url))
    waiting = card(ada.open(), "Waiting for you").get_by_role("link")
    expect(waiting).to_have_text(["Threes with Ada: Bo is to roll 5 dice.Your turn"])
    cy.create(seats=[cy.seat, ada.client.seat])
    expect(waiting).to_contain_text(["Your turn", "Ada is invited to Threes with Cy.Invited"])
    expect(ada.page).to_have_title("(2) Your matches · Trey")
    assert not [url for url in asked if "guests" in url]
