"""What an editor reads, and house rules played through the API."""

import pytest

from games.rules.registry import GAMES
from games.rules.verify import verify
from tests.support.api import ok, pointers, refusal
from tests.support.factories import LeagueFactory, VariantFactory, member_of


def preview(client, **rules):
    return client.post("/variants/preview", {"game": "three_man", "rules": rules})


def texts(table, name, **body):
    moved = ok(table.host.post(f"{table.path}/{name}?narrate=true", body))
    return [event["text"] for event in moved["events"] if event["text"]], moved["prompt"]


def test_a_games_defaults_are_those_of_its_variant_and_its_choices_are_accepted(anyone):
    games = anyone.all("/games?limit=1")
    assert [game["game"] for game in games] == list(GAMES)
    for game in games:
        assert ok(anyone.get(f"/games/{game['game']}")) == game
        variant = ok(anyone.get(f"/variants/{game['game'].replace('_', '-')}"))
        assert {each["name"]: each["default"] for each in game["options"]} == variant["rules"]
        assert (game["min_seats"], game["max_seats"]) == (
            variant["min_seats"],
            variant["max_seats"],
        )
        for option in game["options"]:
            ends = [option["min"], option["max"]] if option["kind"] == "number" else []
            for value in (*ends, *(choice["value"] for choice in option["choices"])):
                body = {"game": game["game"], "rules": {option["name"]: value}}
                ok(anyone.post("/variants/preview", body))
    assert refusal(anyone.get("/games/chess")) == (404, "not_found")


def test_three_man_gives_its_rows_and_the_limits_of_each_effect(anyone):
    game = ok(anyone.get("/games/three_man"))
    assert len(game["rows"]) == 21
    assert game["rows"][11] == {"roll": "3:3", "dice": [3, 3], "effects": ["three_man", "give"]}
    for effect in game["effects"]:
        row = [effect["name"]] * effect["most"]
        ok(preview(anyone, table={"1:1": row}))
        for more in (effect["name"], *effect["excludes"]):
            assert pointers(preview(anyone, table={"1:1": [*row, more]})) == ["#/rules/table/1:1"]
    (shed_on,) = (each for each in game["options"] if each["kind"] == "rolls")
    assert ok(preview(anyone, shed_on=shed_on["null_means"])) == ok(preview(anyone))


def test_every_preset_plays_to_its_end_and_verifies(ada):
    presets = ada.all("/presets")
    assert len(presets) == 6
    assert ada.all("/presets?game=threes") == []
    for preset in presets:
        table = ada.create("three-man-dry", rules=preset["rules"] | {"laps": 1}, seed=3)
        assert table.match["rules"] == preset["rules"] | {"laps": 1}
        assert table.play_out(calls=0.1).match["status"] == "finished"
        assert verify(table.read("/export")).events == table.match["version"]


def test_a_preview_a_variant_and_a_match_give_one_sheet_and_one_refusal(anyone, ada):
    rules = {"fouls": "hat", "notes": {"6:6": "<b>Sing</b>"}}
    VariantFactory(slug="preview", name="Three Man", game="three_man", rules=rules)
    sheet = ok(preview(anyone, **rules))
    assert sheet["table"][-1]["cells"] == ["", "Give the dice", "<b>Sing</b>"]
    assert ok(anyone.get("/variants/preview/rules")) == sheet
    assert ada.create("preview").read("/rules") == sheet
    assert ok(anyone.get("/variants/preview"))["rules"]["fouls"] == "hat"

    bad = {"after_shed": "table", "shed_drink": "new", "laps": 0}
    match = {"variant": "three-man", "seats": [ada.seat, {"guest": "Bo"}], "rules": bad}
    assert pointers(preview(anyone, **bad)) == ["#/rules/laps", "#/rules/after_shed"]
    assert preview(anyone, **bad).json()["errors"] == ada.post("/matches", match).json()["errors"]
    assert pointers(anyone.post("/variants/preview", {"game": "chess"})) == ["#/game"]


def test_a_private_leagues_sheet_is_for_its_members(anyone):
    member = member_of(VariantFactory(slug="ours", league=LeagueFactory(public=False)).league)
    ok(member.get("/variants/ours/rules"))
    assert refusal(anyone.get("/variants/ours/rules")) == (404, "not_found")


def test_house_rules_are_narrated_and_a_run_of_drinks_is_told_once(ada):
    rules = {
        "opening": "chosen",
        "give_in": "drinks",
        "backfire": "throw_doubled",
        "table": {"6:6": ["hand_out"] * 12 + ["thumb", "give"]},
        "notes": {"6:6": "Stand up", "2:4": "Sing"},
    }
    table = ada.create("three-man", [ada.seat, {"guest": "Bo"}], real_dice=True, rules=rules)
    assert table.read("?narrate=true")["prompt"] == "Ada is to name the first Three Man."
    assert texts(table, "crown", to=1)[0] == ["Ada makes Bo the Three Man.", "Lap 1 begins."]
    assert texts(table, "roll", faces=[6, 6])[1] == "Ada is to hand out 12 drinks."
    assert refusal(table.send("hand_out", to=[1])) == (422, "illegal_move")
    assert texts(table, "hand_out", to=[1] * 12) == (
        [
            "Ada hands out 12 to Bo.",
            "Bo takes one drink from the roller, 12 times.",
            "Everyone races: “Stand up”!",
        ],
        "Ada and Bo are to race: “Stand up”.",
    )
    table.move("react", seat=0)
    table.move("give", to=[1])
    assert "Ada is to roll again and take double" in texts(table, "roll", faces=[2, 2])[1]
    backfire = "Ada takes one drink because the given dice matched, 6 times."
    assert texts(table, "roll", faces=[1, 2])[0][1:] == [backfire]
    assert texts(table, "roll", faces=[2, 4])[0][1] == "Ada's throw says “Sing”."
    table.move("finish")
    stats = ok(ada.get("/players/me/stats"))["three_man"]
    assert (stats["drinks"], stats["seconds"], stats["gives_backfired"]) == (6, 0, 1)


def test_a_point_is_not_taken_for_so_many_seconds(ada):
    table = ada.create("three-man-dry", real_dice=True)
    table.move("roll", faces=[3])
    table.move("roll", faces=[2, 2])
    table.move("give", to=[0])
    assert texts(table, "roll", faces=[2, 4])[0][1] == (
        "Ada takes one point on the given dice, which adds 6 seconds to their tally."
    )


@pytest.mark.parametrize("opening", ["one_die", "chosen", "none"])
def test_undo_takes_back_every_kind_of_move_to_the_start(ada, opening):
    row = ["others", "take_hat", "hand_out", "nose", "give"]
    rules = {"opening": opening, "fouls": "hat", "backfire": "throw_doubled", "table": {"6:6": row}}
    table = ada.create("three-man", real_dice=True, rules=rules)
    states = []
    for seed in range(25):
        states.append(table.match["state"])
        table.play_out(seed, most=1, calls=0.2)
    assert {"handed_out", "fouled"} <= {event["type"] for event in table.events()}
    for state in reversed(states):
        assert table.move("undo")["state"] == state
    assert verify(table.read("/export")).events == table.match["version"]


def test_a_token_fouls_its_own_seats_and_the_host_any(ada, cy):
    seats = [{"guest": "Bo"}, cy.seat]
    table = ada.create(
        "three-man", seats, real_dice=True, rules={"opening": "none", "fouls": "hat"}
    )
    table.join(cy)
    assert refusal(table.send("foul", cy, seat=0, cause="rule")) == (403, "forbidden")
    assert refusal(table.send("foul", seat=1, cause="dice")) == (409, "wrong_move")
    assert refusal(table.send("foul", seat=9, cause="rule")) == (409, "wrong_move")
    assert pointers(table.send("foul", seat=1, cause="rule", by_host=False)) == ["#/by_host"]
    assert ok(table.send("foul", cy, cause="rule"))["state"]["drinks"] == [0, 1]
    ok(table.send("undo", cy))
    assert texts(table, "foul", seat=1, cause="rule")[0] == [
        "Foul: the host says that Cy broke a rule.",
        "Cy takes one drink for the foul.",
    ]
    assert refusal(table.send("undo", cy)) == (403, "forbidden")
    assert ok(table.send("foul", cause="dice"))["state"]["three_man"] == 0
    assert verify(table.read("/export")).events == table.match["version"]


def test_a_foul_does_not_restart_the_clock(ada):
    table = ada.create("three-man", rules={"opening": "none", "fouls": "drink", "move_seconds": 60})
    deadline = table.match["deadline"]
    assert table.move("foul", seat=0, cause="dice")["deadline"] == deadline


def test_a_late_arrival_is_given_the_hat(ada, cy):
    rules = {"opening": "none", "newcomer_hat": True}
    table = ada.create("three-man", rules=rules, late_arrivals=True)
    assert table.join(cy, code=table.read("/code")["code"])["state"]["three_man"] == 2
