import pytest

from games.models import Match
from games.rules.verify import verify
from tests.support.api import refusal


def damage(table, how):
    match = Match.objects.get(id=table.id)
    if how == "no such seat":
        match.position["state"] |= {"order": [], "left": [0, 1], "phase": "keep"}
    elif how == "rules":
        match.rules = {"target": "many"}
    else:
        match.position = {"state": "lost"}
    match.save()


@pytest.mark.parametrize("how", ["no such seat", "position"])
def test_a_host_can_finish_a_damaged_match_and_its_export_verifies(ada, how):
    table = ada.create().play_out(most=5)
    damage(table, how)
    assert table.move("finish")["status"] == "abandoned"
    assert verify(table.read("/export")).events == table.match["version"]


@pytest.mark.parametrize("how", ["position", "rules"])
def test_a_damaged_match_is_listed_refuses_moves_by_name_and_blocks_no_erasure(ada, how):
    table = ada.create()
    damage(table, how)
    assert [match["id"] for match in ada.all("/matches")] == [table.id]
    assert refusal(table.send("roll")) == (409, "damaged")
    assert ada.request("DELETE", "/players/me").status_code == 204
