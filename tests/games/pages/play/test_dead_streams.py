from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.games.pages.play.firefox import Firefox
from tests.games.pages.play.swallowing_proxy import SwallowingProxy
from tests.support.api import sign_up
from tests.support.server import serving, wait_until


@pytest.fixture(scope="module")
def site(tmp_path_factory, postgres):
    """Its hearts beat three times a second."""
    yield from serving(
        tmp_path_factory,
        DATABASE_URL=postgres.new_database(),
        DJANGO_SETTINGS_MODULE="tests.games.live.hasty_settings",
        TREY_JOBS="off",
    )


@pytest.fixture
def proxy(site):
    with closing(SwallowingProxy(site.port)) as proxy:
        yield proxy


@pytest.fixture
def table(site):
    return sign_up("Ada", site).create(real_dice=True, rules={"target": 1})


def catches_up(proxy, table, goto, text):
    goto(f"{proxy.url}/play/#/match/{table.id}")
    wait_until(lambda: text() and proxy.streams)
    table.turn(1, 2, 3, 4, 5)
    wait_until(lambda: "Ada totals 12." in text())
    proxy.swallow_streams()
    table.turn(6, 6, 6, 6, 5)
    wait_until(lambda: "Bo totals 29." in text())
    assert len(proxy.streams) > len(proxy.swallowed)


def test_chromium_notices_a_silent_stream(proxy, table, page):
    catches_up(proxy, table, page.goto, lambda: page.inner_text("body"))


def test_firefox_notices_a_silent_stream(proxy, table, tmp_path):
    with closing(Firefox(tmp_path)) as firefox:
        catches_up(proxy, table, firefox.connect().goto, firefox.text)


def test_waking_and_coming_online_wait_for_no_timer(proxy, table, new_phone):
    phone = new_phone()
    phone.stop_the_clock()
    with phone.page.expect_response("**/stream?*"):
        phone.page.goto(f"{proxy.url}/play/#/match/{table.id}")
    for face, target, event in (1, "document", "visibilitychange"), (2, "window", "online"):
        proxy.swallow_streams()
        table.turn(face, 3, 3, 3, 3)
        expect(phone.log).not_to_contain_text(f"totals {face}.")
        phone.page.evaluate(f"{target}.dispatchEvent(new Event('{event}'))")
        expect(phone.log).to_contain_text(f"totals {face}.")

    # It sleeps through the undoing of the result, and past the time for that.
    expect(phone.result).to_have_text("Ada wins the match.")
    proxy.swallow_streams()
    table.move("undo", reopen=True)
    phone.page.clock.fast_forward("11:00")
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.prompt).to_have_text("Bo is to keep at least one die.")


def test_tabs_that_are_left_behind_hold_no_connections(table, new_phone):
    """Six streams are all that a browser opens to one server, so a seventh tab would stall."""
    hide = "Object.defineProperty(document, 'hidden', {value: %s, configurable: true})"
    phone = new_phone()
    with phone.page.expect_response("**/stream?*"):
        phone.open(f"match/{table.id}")
    phone.page.evaluate(hide % "true")
    with phone.page.expect_event("requestfailed", lambda request: "/stream?" in request.url):
        phone.page.context.new_page().goto(f"{phone.server.url}/play/")
    table.turn(1, 2, 3, 4, 5)
    phone.page.evaluate(hide % "false")
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.log).to_contain_text("Ada totals 12.")
