"""Requests sent at once, each from its own thread and database connection."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from games.models import Match, Roll
from games.rules.verify import verify
from tests.support.api import sign_up

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(send, arguments):
    barrier = Barrier(len(arguments))

    def run(argument):
        barrier.wait()
        try:
            return send(argument)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(arguments)) as threads:
        return list(threads.map(run, arguments))


def outcomes(responses):
    return Counter(each.json().get("code", each.status_code) for each in responses)


def test_eight_simultaneous_rolls_make_one_roll(ada):
    table = ada.create()
    assert outcomes(at_once(table.send, ["roll"] * 8)) == {200: 1, "wrong_move": 7}
    assert Roll.objects.count() == 1


def test_eight_simultaneous_repeats_of_a_roll_all_get_its_answer(ada):
    table = ada.create()
    responses = at_once(lambda key: table.send("roll", headers={"Idempotency-Key": key}), ["k"] * 8)
    assert outcomes(responses) == {200: 8}
    assert len({response.content for response in responses}) == 1


def test_simultaneous_repeats_of_a_create_make_one_match(ada):
    body = {"variant": "threes", "seats": [ada.seat, {"guest": "Bo"}]}
    responses = at_once(lambda key: ada.post("/matches", body, {"Idempotency-Key": key}), ["k"] * 8)
    assert set(outcomes(responses)) <= {201, "request_in_progress"}
    assert Match.objects.count() == 1


def test_simultaneous_matches_share_their_new_guest(ada):
    tables = at_once(lambda _: ada.create(), range(6))
    assert len({table.match["seats"][1]["player"]["id"] for table in tables}) == 1


def test_simultaneous_joins_cannot_take_one_seat(ada):
    table = ada.create(seats=[ada.seat, {"open": True}])
    rivals = [sign_up() for _ in range(6)]
    responses = at_once(lambda rival: table.send("join", rival, code=table.join_code), rivals)
    assert outcomes(responses) == {200: 1, "no_seat": 5}


def test_sixteen_simultaneous_reactions_give_exactly_one_loser(ada):
    table = ada.create("three-man", [{"guest": str(n)} for n in range(16)], real_dice=True)
    table.move("roll", faces=[3])
    table.move("roll", faces=[1, 5])
    responses = at_once(lambda seat: table.send("react", seat=seat, roll=2), range(16))
    [loser] = [seat for seat, response in enumerate(responses) if response.status_code != 200]
    assert responses[loser].status_code == 409
    export = table.read("/export")
    assert export["state"]["drinks"] == [int(seat == loser) for seat in range(16)]
    verify(export)


def test_simultaneous_requests_for_a_rematch_make_one(ada, cy):
    table = ada.create(seats=[ada.seat, cy.seat])
    table.join(cy)
    table.move("finish")
    responses = at_once(lambda player: table.send("rematch", player), [ada, cy, ada, cy])
    assert outcomes(responses) == {201: 1, 200: 3}
    assert Match.objects.get(rematch_of=table.id).status == "playing"
