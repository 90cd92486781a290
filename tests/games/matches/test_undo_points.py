from random import Random

import pytest

from games.matches import undo
from games.models import Match, UndoPoint
from games.rules.verify import verify
from tests.support.api import refusal

THREE = [{"guest": name} for name in ("Bo", "Cy", "Di")]


def test_undo_replays_nothing(ada, monkeypatch):
    table = ada.create("three-man", THREE, real_dice=True).play_out(most=12, calls=0.2)
    monkeypatch.delattr(undo, "every_step")
    for _ in range(12):
        table.move("undo")
    assert refusal(table.send("undo")) == (409, "wrong_move")
    assert verify(table.read("/export"))


@pytest.mark.parametrize("variant", ["threes-long", "three-man"])
def test_moves_stored_with_no_undo_points_are_taken_back_alike(ada, variant, monkeypatch):
    monkeypatch.setattr(undo, "REBUILT", 2)
    rng, table = Random(variant), ada.create(variant, THREE, real_dice=True)
    for turn in range(8):
        table.play_out(seed=turn, most=5)
        if rng.random() < 0.5:
            UndoPoint.objects.all().delete()
        for _ in range(rng.randint(1, 4)):
            table.move("undo")
        assert verify(table.read("/export"))


def test_a_match_that_is_over_keeps_one_point_at_most(ada):
    real = ada.create(real_dice=True, rules={"target": 1}).play_out()
    ada.create().play_out(most=4)
    assert Match.objects.get(id=real.id).status == "finished"
    assert [str(point.match_id) for point in UndoPoint.objects.all()] == [real.id]
