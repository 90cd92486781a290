import re

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Match
from tests.support.api import sign_up
from tests.support.server import wait_until


@pytest.fixture
def site(orm_server):
    return orm_server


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


def test_a_days_clock_shows_its_hours(ada):
    table = ada.client.create(rules={"move_seconds": 86400})
    ada.open(f"match/{table.id}")
    expect(ada.page.get_by_role("timer")).to_have_text(re.compile(r"^(24:00:00|23:5\d:\d\d)$"))
    shown = """async (all) => all.map((await import("/static/play/ui/words.js")).clockFace)"""
    faces = ada.page.evaluate(shown, [0, 59, 3599, 3600, 86400])
    assert faces == ["00:00", "00:59", "59:59", "1:00:00", "24:00:00"]


def test_a_roll_that_the_clock_has_made_is_not_made_again(ada, browser_errors):
    browser_errors.expect("status of (412|503)")
    ada.page.route("**/stream?*", lambda route: route.fulfill(status=503))
    table = ada.client.create("three-man", rules={"move_seconds": 600})
    ada.open(f"match/{table.id}")
    expect(ada.main).to_contain_text("Roll")
    Match.objects.filter(id=table.id).update(deadline=timezone.now())
    wait_until(lambda: table.read()["version"] > table.match["version"])
    ada.main.click()
    expect(ada.notice).to_contain_text("Time ran out before your tap")
    expect(ada.log).to_contain_text("Ada runs out of time")
