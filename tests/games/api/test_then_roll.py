from games.rules.verify import verify
from tests.support.api import pointers


def without_times(events):
    return [{**event, "at": None} for event in events]


def test_a_keep_with_then_roll_logs_what_the_two_moves_would(ada):
    apart, together = (ada.create(seed="same", rules={"target": 1}) for _ in range(2))
    while apart.match["status"] == "playing":
        apart.move("roll")
        apart.move("keep", positions=[0])
    while together.match["status"] == "playing":
        if together.match["state"]["phase"] == "roll":
            together.move("roll")
        left = len(together.match["state"]["rolled"]) - 1
        answer = together.move("keep", positions=[0], then_roll=True)
        assert (answer["events"][-1]["type"] == "rolled") == (left > 0)
    assert without_times(together.events()) == without_times(apart.events())
    assert verify(together.read("/export"))


def test_real_dice_are_not_thrown_by_the_server(ada):
    table = ada.create(real_dice=True)
    before = table.move("roll", faces=[1, 2, 3, 4, 5])["version"]
    assert pointers(table.send("keep", faces=[3], then_roll=True)) == ["#/then_roll"]
    assert table.read()["version"] == before
