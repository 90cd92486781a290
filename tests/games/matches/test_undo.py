from random import Random

import pytest

from games.models import Roll
from games.rules.verify import verify
from tests.support.api import ok, refusal


def as_it_stands(table):
    match = table.read()
    rolls = list(Roll.objects.order_by("number").values())
    return match["state"], match["awaiting"], match["seats"], table.read("/rounds"), rolls


@pytest.mark.parametrize("variant", ["threes-lives", "three-man"])
def test_each_undo_goes_back_one_move_and_adds_to_the_log(ada, variant):
    table = ada.create(variant, [{"guest": str(n)} for n in range(4)], real_dice=True)
    rng, earlier = Random(1), []
    for step in range(60):
        if earlier and rng.random() < 0.3:
            log = table.events()
            [undone] = table.move("undo")["events"]
            assert table.events() == [*log, undone]
            assert as_it_stands(table) == earlier.pop()
        else:
            earlier.append(as_it_stands(table))
            table.play_out(step, most=1, calls=0.1, leaves=step == 20)
    verify(table.read("/export"))


def test_what_was_taken_back_is_not_in_the_statistics(ada):
    table = ada.create(real_dice=True, rules={"target": 1})
    table.turn(3, 3, 3, 3, 3)
    table.move("undo")
    table.move("undo")
    table.turn(1, 1, 1, 1, 1)
    table.turn(2, 2, 2, 2, 2)
    stats = ok(ada.get("/players/me/stats"))["threes"]
    assert (stats["turns"], stats["best_total"], stats["face_counts"]) == (1, 5, [5, 0, 0, 0, 0, 0])


def test_only_a_move_with_real_dice_is_taken_back(ada):
    assert refusal(ada.create(real_dice=True).send("undo")) == (409, "wrong_move")
    on_the_server = ada.create()
    on_the_server.move("roll")
    assert refusal(on_the_server.send("undo")) == (409, "wrong_move")


def test_a_player_who_is_not_the_host_takes_back_only_their_own_move(ada, cy, di):
    table = ada.create(seats=[ada.seat, cy.seat], real_dice=True)
    table.join(cy)
    table.turn(1, 1, 1, 1, 1)
    table.move("roll", faces=[2] * 5)
    assert refusal(table.send("undo", di)) == (403, "forbidden")
    table.move("undo", cy)
    assert refusal(table.send("undo", cy)) == (403, "forbidden")
