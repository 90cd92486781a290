import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.api import ok, pointers, refusal


def test_a_move_answers_with_the_match_and_all_that_it_caused(ada):
    table = ada.create(seed="demo")
    rolled = table.move("roll")
    assert rolled["awaiting"] == [{"seat": 0, "actions": ["keep"], "must_keep": []}]
    [event] = rolled["events"]
    assert event.pop("at").endswith("Z")
    dice = [5, 3, 1, 4, 5]
    assert event == {
        "number": 4,
        "type": "rolled",
        "seat": 0,
        "roll": 1,
        "dice": dice,
        "salt": None,
    }
    kept = table.move("keep", faces=[1, 3])
    assert (kept["state"]["kept"], kept["events"][0]["positions"]) == ([3, 1], [1, 2])


def test_a_move_with_nothing_to_say_needs_no_body(ada):
    ok(ada.post(f"{ada.create().path}/roll", headers={"Content-Type": ""}))


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"positions": [0], "faces": [5]},
        {"positions": []},
        {"positions": [0, 0]},
        {"positions": [True]},
        {"positions": "0"},
        {"faces": [7]},
        {"faces": [5.0]},
    ],
)
def test_a_keep_that_could_never_be_right_is_invalid(ada, body):
    assert refusal(ada.create().send("keep", **body)) == (422, "invalid")


def test_a_refused_move_changes_nothing_and_uses_no_dice(ada):
    table = ada.create(seed="demo")
    table.move("roll")
    table.move("keep", positions=[0])
    before = table.read("/export")
    assert refusal(table.send("roll", salt="late")) == (422, "illegal_move")
    assert refusal(table.send("roll", seat=1)) == (409, "wrong_move")
    assert refusal(table.send("roll", seat=2)) == (403, "forbidden")
    assert refusal(table.send("call")) == (409, "wrong_move")
    assert pointers(table.send("roll", salt="a\n")) == ["#/salt"]
    assert table.read("/export") == before
    assert table.move("roll")["state"]["rolled"] == [1, 5, 3, 4]
    assert refusal(table.send("keep", faces=[6])) == (422, "illegal_move")
    assert refusal(table.send("keep", positions=[4])) == (422, "illegal_move")


def test_a_refusal_says_whose_move_it_is(ada, cy):
    table = ada.create(seats=[cy.seat, ada.seat])
    table.join(cy)
    assert table.send("roll").json()["detail"] == "Seat 0 is to roll; this token holds seat 1."


def test_a_token_with_several_seats_says_which_one_leaves(ada):
    table = ada.create(seats=[ada.seat, {"guest": "Bo"}, {"guest": "Eve"}])
    assert pointers(table.send("leave")) == ["#/seat"]
    table.move("leave", seat=1)
    assert refusal(table.send("leave", seat=1)) == (409, "wrong_move")
    seats = table.move("leave", seat=0)["seats"]
    assert [(s["status"], s["place"]) for s in seats] == [("left", 2), ("left", 3), ("in", 1)]
    assert refusal(table.send("roll")) == (409, "not_playing")


@pytest.mark.parametrize(
    ("variant", "seat", "status"),
    [
        ("threes", {"guest": "Bo"}, "abandoned"),
        ("three-man", {"guest": "Bo"}, "finished"),
        ("three-man", {"open": True}, "abandoned"),
    ],
)
def test_the_host_ends_a_match_and_its_secret_comes_out(ada, cy, variant, seat, status):
    table = ada.create(variant, [ada.seat, seat])
    assert refusal(table.send("finish", cy)) == (403, "forbidden")
    match = table.move("finish")
    assert (match["status"], match["awaiting"], match["events"][-1]["type"]) == (status, [], status)
    assert len(match["dice"]["secret"]) == 64
    assert refusal(table.send("finish")) == (409, "not_playing")


@pytest.mark.parametrize("keyed", [False, True])
def test_every_move_takes_two_statements(ada, keyed):
    table = ada.create(seed=3, rules={"target": 2})
    while table.match["awaiting"]:
        name = table.match["awaiting"][0]["actions"][0]
        headers = {"Idempotency-Key": str(table.match["version"])} if keyed else {}
        with CaptureQueriesContext(connection) as statements:
            ok(table.send(name, headers=headers, **({"positions": [0]} if name == "keep" else {})))
        assert len(statements) == 2
