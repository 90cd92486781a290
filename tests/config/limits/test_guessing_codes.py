import pytest

from players.models import Player
from tests.config.limits.callers import at, statuses
from tests.support.api import ok, refusal
from tests.support.factories import LeagueFactory

WRONG = "OOOOOO"


@pytest.fixture
def table(ada, di, rates):
    rates(wrong_codes="2/minute", wrong_codes_by_address="3/minute")
    return ada.create(seats=[di.seat, *[{"open": True}] * 5])


def test_after_too_many_wrong_codes_the_right_one_waits_too(table, cy):
    assert table.send("join", cy, code=WRONG).status_code == 403
    assert cy.post("/matches/join", {"code": WRONG}).status_code == 403
    assert refusal(table.send("join", cy, code=table.join_code)) == (429, "rate_limited")
    assert cy.post("/matches/join", {"code": table.join_code}).status_code == 429
    assert table.read()["seats"][1]["status"] == "open"


def test_right_codes_neither_count_nor_wipe_out_wrong_ones(table, cy):
    assert table.send("join", cy, code=WRONG).status_code == 403
    for guest in "Flo", "Gus", "Hal":
        table.join(cy, code=table.join_code, guest=guest)
    assert statuses(2, lambda: table.send("join", cy, code=WRONG)) == [403, 429]


def test_a_guess_counts_when_it_has_an_idempotency_key(table, cy):
    key = {"Idempotency-Key": "guess"}
    assert statuses(3, lambda: table.send("join", cy, key, code=WRONG)) == [403, 403, 429]


def test_a_new_account_gives_an_address_no_more_guesses(table, cy, di):
    assert statuses(4, lambda: table.send("join", cy, code=WRONG)) == [403, 403, 429, 429]
    assert statuses(2, lambda: di.post("/matches/join", {"code": WRONG})) == [403, 429]
    assert di.post("/matches/join", {"code": WRONG}, at("192.0.2.1")).status_code == 403


def test_a_new_address_gives_an_account_no_more_guesses(table, cy):
    guesses = [table.send("join", cy, at(f"192.0.2.{n}"), code=WRONG) for n in range(3)]
    assert [guess.status_code for guess in guesses] == [403, 403, 429]


def test_an_invitation_is_taken_all_the_same(table, di):
    assert statuses(3, lambda: di.post("/matches/join", {"code": WRONG})) == [403, 403, 429]
    assert ok(table.send("join", di))["seats"][0]["status"] == "in"


def test_an_allowance_raises_both_limits(table, cy):
    Player.objects.filter(id=cy.id).update(allowance=2)
    assert statuses(5, lambda: table.send("join", cy, code=WRONG)) == [403] * 4 + [429]


@pytest.mark.parametrize(("public", "status"), [(True, 403), (False, 404)])
def test_a_leagues_codes_count_with_the_others(table, cy, public, status):
    league = LeagueFactory(public=public)
    path = f"/leagues/{league.slug}/join"
    assert table.send("join", cy, code=WRONG).status_code == 403
    assert statuses(2, lambda: cy.post(path, {"code": WRONG})) == [status, 429]
    assert cy.post(path, {"code": league.join_code}).status_code == 429
