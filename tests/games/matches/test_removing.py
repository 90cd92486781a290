from datetime import timedelta

import pytest
from django.utils import timezone

from games.matches.clocks import run_clocks
from games.rules.verify import verify
from tests.games.matches.test_a_tables_match import Drawn
from tests.support.api import ok, refusal

FORBIDDEN = (403, "forbidden")


@pytest.fixture
def wait(monkeypatch):
    def wait(seconds):
        later = timezone.now() + timedelta(seconds=seconds)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return wait


@pytest.fixture
def three(ada, cy, di):
    def three(variant, **fields):
        table = ada.create(variant, [ada.seat, cy.seat, di.seat], real_dice=True, **fields)
        table.join(cy)
        table.join(di)
        return table

    return three


def test_the_host_removes_a_seat_but_wins_nothing_by_it(three, ada, cy):
    table = three("threes")
    assert refusal(table.send("remove", cy, seat=2)) == FORBIDDEN
    assert refusal(table.send("remove", seat=3)) == (422, "illegal_move")
    (left,) = table.move("remove", ada, seat=2)["events"]
    assert (left["type"], left["seat"], left["removed"]) == ("left", 2, True)
    assert refusal(table.send("remove", seat=2)) == (409, "wrong_move")
    ended = table.move("remove", ada, seat=1)
    assert (ended["status"], ended["events"][-1]["reason"]) == ("abandoned", "deserted")
    verify(table.read("/export"))
    assert table.read("/review")


def test_a_plain_leave_is_logged_as_it_always_was(three, cy):
    table = three("threes")
    assert table.move("leave", cy)["events"][0].keys() == {"number", "type", "at", "seat"}
    assert "removed" not in table.events()[-1]


def test_bots_do_not_play_on_alone(ada):
    table = ada.create(seats=[{"guest": "Bo"}, {"bot": "easy"}, {"bot": "easy"}])
    assert table.move("remove", seat=0)["status"] == "abandoned"
    verify(table.read("/export"))


@pytest.mark.parametrize(("name", "body"), [("finish", {}), ("remove", {"seat": 2})])
def test_once_the_host_has_left_any_seat_that_is_in_may_act(three, ada, cy, di, name, body):
    table = three("three-man", late_arrivals=True)
    table.move("join", ada, guest="Bo")
    assert refusal(table.send(name, cy, **body)) == FORBIDDEN
    table.move("leave", ada, seat=0)
    table.move("leave", cy)
    assert refusal(table.send(name, cy, **body)) == FORBIDDEN
    table.join(cy)
    ok(table.send(name, cy, **body))


def test_a_host_with_no_seat_has_left_once_erased(ada, cy, di):
    table = ada.create("three-man", [cy.seat, di.seat])
    table.join(cy)
    table.join(di)
    assert refusal(table.send("finish", cy)) == FORBIDDEN
    assert ada.request("DELETE", "/players/me").status_code == 204
    assert table.move("finish", cy)["status"] == "finished"


@pytest.mark.parametrize("variant", ["threes", "three-man"])
def test_anyone_removes_a_seat_awaited_for_two_minutes(three, wait, cy, variant):
    table = three(variant)
    wait(110)
    assert "Give seat 0 10 more seconds" in table.send("remove", cy, seat=0).json()["detail"]
    wait(11)
    assert refusal(table.send("remove", cy, seat=2)) == FORBIDDEN
    table.move("remove", cy, seat=0)
    verify(table.read("/export"))


def test_calls_arrivals_and_reactions_do_not_start_the_wait_again(three, wait, ada, cy):
    table = three("three-man", late_arrivals=True)
    table.move("roll", faces=[3])
    wait(300)
    table.move("roll", faces=[1, 4])
    wait(100)
    table.move("call", cy)
    table.move("react", cy)
    table.move("join", ada, guest="Bo")
    table.move("leave", ada, seat=3)
    assert refusal(table.send("remove", cy, seat=2)) == FORBIDDEN
    wait(21)
    table.move("remove", cy, seat=2)


def test_the_end_of_a_race_starts_the_wait_for_the_roller(three, wait, ada, cy, di):
    table = three("three-man")
    table.move("roll", faces=[3])
    table.move("roll", faces=[1, 4])
    wait(300)
    table.move("react", ada, last=True)
    assert refusal(table.send("remove", di, seat=1)) == FORBIDDEN


def test_nobody_wins_by_removing_the_host(wait, ada, cy):
    table = ada.create(seats=[ada.seat, cy.seat])
    table.join(cy)
    wait(121)
    assert table.move("remove", cy, seat=0)["status"] == "abandoned"
    verify(table.read("/export"))


def test_in_threes_a_seat_has_the_whole_of_a_long_clock(wait, ada, cy):
    table = ada.create(seats=[ada.seat, cy.seat], rules={"move_seconds": 600})
    table.join(cy)
    wait(599)
    assert "Wait for the clock" in table.send("remove", cy, seat=0).json()["detail"]
    wait(2)
    run_clocks()
    wait(121)
    table.move("remove", cy, seat=0)


@pytest.mark.parametrize("where", ["a ranked match", "a table", "a friendly night's table"])
def test_waiting_gives_no_right_where_a_result_is_at_stake(db, wait, where):
    drawn = Drawn(counts="friendly" not in where)
    if where == "a ranked match":
        host, *others = drawn.players
        table = host.create(seats=[each.seat for each in drawn.players], league=drawn.club.slug)
        for each in others:
            table.join(each)
    else:
        table = [drawn.ask(each, 200 if n else 201) for n, each in enumerate(drawn.players)][-1]
    wait(600)
    awaited = table.match["awaiting"][0]["seat"]
    for player in drawn.players:
        assert refusal(table.send("remove", player, seat=awaited)) == FORBIDDEN


def test_a_rematch_does_not_wait_for_whoever_was_removed_unless_it_needs_them(three, ada):
    for removed, seated in (([1], ["Ada", "Di"]), ([1, 2], ["Ada", "Cy", "Di"])):
        table = three("threes")
        for seat in removed:
            table.move("remove", ada, seat=seat)
        table.send("finish")
        assert [seat["name"] for seat in ok(table.send("rematch"), 201)["seats"]] == seated
