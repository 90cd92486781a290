import pytest

from games.rules.options import InvalidRules
from games.rules.registry import GAMES

DEFAULTS = {
    "threes": {
        "scoring": "tally", "target": 3, "ties": "roll_off", "five_sixes": "off",
        "first_opener": "first_seat", "next_opener": "winner", "zero_face": 3,
        "must_keep_zeros": False, "move_seconds": None,
    },
    "three_man": {
        "laps": None, "races": True, "shed_drink": "nobody", "call_limit": None, "drink_cap": None,
        "forfeit_name": "drink", "table": {}, "move_seconds": None, "opening": "one_die",
        "shed_on": None, "after_shed": "crown", "give_in": "seconds", "backfire": "sum",
        "fouls": "off", "newcomer_hat": False, "notes": {},
    },
}  # fmt: skip


def faults_in(game, **options):
    try:
        GAMES[game].rules_type.parse(options)
    except InvalidRules as invalid:
        return {"/".join(fault.path): fault.detail for fault in invalid.faults}
    return {}


@pytest.mark.parametrize(
    ("game", "slug", "differences"),
    [
        ("threes", "threes", {}),
        ("threes", "threes-long", {"target": 5}),
        ("threes", "threes-lives", {"scoring": "lives"}),
        ("threes", "threes-moon", {"five_sixes": "any"}),
        ("three_man", "three-man", {}),
        ("three_man", "three-man-dry", {"forfeit_name": "point", "laps": 3}),
    ],
)
def test_a_built_in_variant_is_the_defaults_and_its_differences(game, slug, differences):
    _, options = GAMES[game].variants[slug]
    assert GAMES[game].rules_type.parse(options).spelled_out() == DEFAULTS[game] | differences


@pytest.mark.parametrize(
    ("game", "name", "least", "most"),
    [
        ("threes", "target", 1, 99),
        ("threes", "zero_face", 1, 6),
        ("threes", "move_seconds", 1, 86_400),
        ("three_man", "laps", 1, 99),
        ("three_man", "call_limit", 0, 99),
        ("three_man", "drink_cap", 1, 999),
    ],
)
def test_a_number_is_whole_and_within_its_range(game, name, least, most):
    assert faults_in(game, **{name: least}) == faults_in(game, **{name: most}) == {}
    for value in (least - 1, most + 1, 10**30, True, 2.0, "2", [2]):
        assert f"a whole number from {least} to {most}" in faults_in(game, **{name: value})[name]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "junk", ["\ud800", "\0", "", [[]], {"\ud800": [1]}, float("nan")], ids=ascii
)
def test_junk_is_a_fault_in_every_option(game, junk):
    assert set(faults_in(game, **dict.fromkeys(DEFAULTS[game], junk))) == set(DEFAULTS[game])


@pytest.mark.parametrize("game", GAMES)
def test_null_is_allowed_only_where_it_is_the_default(game):
    required = {name for name, default in DEFAULTS[game].items() if default is not None}
    assert set(faults_in(game, **dict.fromkeys(DEFAULTS[game]))) == required


def test_every_fault_is_named_at_once_with_what_to_give_instead():
    faults = faults_in("threes", laps=3, five_sixes="yes", scoring="total", ties="share")
    assert faults["laps"].startswith("No such option.")
    assert faults["five_sixes"] == "Give one of off, first_roll, any."
    assert faults["ties"].endswith("Let the tied players roll off.")


def test_adding_up_totals_refuses_any_ties_but_the_default():
    assert faults_in("threes", scoring="total", ties="roll_off") == {}
    assert set(faults_in("threes", scoring="total", ties="replay")) == {"ties"}


@pytest.mark.parametrize(
    ("name", "valid"),
    [("Liegestütz", True), ("🍋" * 20, True), ("x" * 21, False), ("  ", False), ("a\nb", False)],
)
def test_a_forfeit_is_named_in_up_to_twenty_characters(name, valid):
    assert (faults_in("three_man", forfeit_name=name) == {}) is valid


@pytest.mark.parametrize(
    ("key", "row", "why"),
    [
        ("4:3", [], "lower first"),
        ("1:7", [], "No such roll"),
        ("1:1", ["dance"], "No such effect"),
        ("1:1", ["left"] * 13, "“Left” at most 12 times"),
        ("1:1", ["hand_out"] * 13, "“Hand out” at most 12 times"),
        ("1:1", ["left", "right"] * 12 + ["pass"], "at most 24"),
        ("1:1", ["thumb", "nose"], "at most one race"),
        ("1:1", ["give", "give"], "at most once"),
        ("1:1", ["take_hat", "take_hat"], "at most once"),
        ("1:1", ["reverse", "reverse"], "at most once"),
        ("1:1", ["pass", "pass"], "at most once"),
    ],
)
def test_an_impossible_row_is_a_fault_at_that_row(key, row, why):
    faults = faults_in("three_man", table={key: row, "2:2": ["left", "hand_out"] * 12, "5:5": []})
    assert list(faults) == [f"table/{key}"]
    assert why in faults[f"table/{key}"]


def test_some_row_of_the_whole_table_must_pass_without_reverse():
    stuck = {"2:4": [], "2:6": ["left"], "4:6": ["pass", "reverse"]}
    assert list(faults_in("three_man", table=stuck)) == ["table"]
    assert faults_in("three_man", table=stuck | {"1:1": ["give", "pass"]}) == {}


NO_HAT = {roll: ["pass"] for roll in ("1:2", "1:3", "2:3", "3:3", "3:4", "3:5", "3:6")}


@pytest.mark.parametrize(
    ("options", "at", "why"),
    [
        ({"after_shed": "table", "shed_drink": "new"}, "after_shed", "no new Three Man"),
        ({"after_shed": "table", "table": NO_HAT}, "after_shed", "on the table for ever"),
        ({"opening": "none", "table": NO_HAT}, "opening", "on the table for ever"),
        ({"shed_on": ["1:2", "2:1"]}, "shed_on/1", "lower first"),
        ({"shed_on": ["1:2", "1:2"]}, "shed_on/1", "once"),
        ({"notes": {"7:7": "Sing"}}, "notes/7:7", "No such roll"),
        ({"notes": {"1:1": "x" * 61, "2:2": "🍋" * 60}}, "notes/1:1", "up to 60"),
        ({"notes": {"1:1": "a\nb"}}, "notes/1:1", "one line"),
        ({"notes": {"1:1": "a\u2028b"}}, "notes/1:1", "one line"),
    ],
)
def test_impossible_house_rules_are_a_fault_at_their_option(options, at, why):
    faults = faults_in("three_man", **options)
    assert list(faults) == [at]
    assert why in faults[at]


def test_either_kind_of_row_can_lift_the_hat_from_the_table():
    lying = {"opening": "none", "after_shed": "table"}
    for effect in ("three_man", "take_hat"):
        assert faults_in("three_man", **lying, table=NO_HAT | {"6:6": [effect]}) == {}
    assert faults_in("three_man", table=NO_HAT) == {}


def test_a_flood_of_faults_is_cut_short():
    assert len(faults_in("three_man", shed_on=["1:1"] * 10_000)) == 20
