from random import Random

import pytest

from games.matches.event_log import as_events
from games.matches.snapshots import read_match
from games.models import Roll, Round
from games.rules.registry import GAMES
from games.rules.replay import replay
from games.rules.verify import verify
from tests.support.random_play import random_options


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_random_match_is_stored_as_it_was_played(ada, game, seed):
    rng = Random(seed)
    table = ada.create(
        next(iter(game.variants)),
        [{"guest": f"Guest {n}"} for n in range(rng.randint(2, 4))],
        rules=random_options(game, rng),
        **({"real_dice": True} if seed % 3 == 0 else {"seed": seed}),
    )
    table.play_out(seed, most=80, calls=0.05, leaves=0.01)
    if table.match["status"] == "playing":
        table.move("finish")

    export, stored = table.read("/export"), read_match(table.id)
    log = export["events"]
    assert {**table.read(), "events": table.match["events"]} == table.match
    assert table.events() == log
    assert log[-len(table.match["events"]) :] == table.match["events"]
    assert verify(export).events == table.match["version"]
    assert replay(stored.referee, as_events(game, log))[-1].position == stored.position

    rolls = [(e["roll"], e["seat"], e["dice"]) for e in log if e["type"] == "rolled"]
    assert list(Roll.objects.order_by("number").values_list("number", "seat", "dice")) == rolls
    sheet = ada.all(f"{table.path}/rounds?limit=2")
    assert [each["round"] for each in sheet] == [
        e["round"] for e in log if e["type"] == "round_started"
    ]
    in_sheet = [
        (roll["roll"], each["round"])
        for each in sheet
        for turn in each["turns"]
        for roll in turn["rolls"]
    ]
    assert in_sheet == list(Roll.objects.order_by("number").values_list("number", "round"))
    judged = [e["round"] for e in log if e["type"] == "round_ended"]
    assert [each["round"] for each in sheet if each["outcome"]] == judged
    assert Round.objects.exclude(outcome=None).count() == len(judged)
