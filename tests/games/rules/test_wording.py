import pytest

from games.rules.registry import GAMES, WORDINGS

OTHER_VALUES = {
    "flag": [True, False],
    "text": ["point"],
    "table": [{"1:1": ["pass"]}],
    "rolls": [[], ["1:2"]],
    "notes": [{"1:1": "Sing"}],
}


def wording(game, **options):
    return WORDINGS[game](GAMES[game].rules_type.parse(options))


def told(game, **options):
    said = wording(game, **options)
    return " ".join([said.aim, *(each for section in said.sections for each in section.sentences)])


@pytest.mark.parametrize("game", GAMES)
def test_every_value_of_every_option_changes_what_is_said(game):
    for option in GAMES[game].rules_type.options():
        others = OTHER_VALUES.get(option.kind) or option.choices or [option.least, option.most]
        for value in others:
            if value != option.default:
                assert wording(game, **{option.name: value}) != wording(game), (option.name, value)


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        ({"target": 1}, "The first player to earn 1 mark wins."),
        ({"scoring": "lives", "target": 1}, "Everyone starts with 1 life,"),
        ({"scoring": "lives"}, "Those tied for the highest total roll off."),
        ({"scoring": "lives", "five_sixes": "any"}, "A moon counts as -1"),
        ({"scoring": "total"}, "A tied round stands."),
        ({"zero_face": 6, "must_keep_zeros": True}, "You must keep every 6 that you throw."),
    ],
)
def test_threes_is_told_as_it_is_played(options, sentence):
    assert sentence in told("threes", **options)


def test_three_man_explains_only_what_its_table_can_bring():
    assert "thumb" in told("three_man")
    assert "reverse" not in told("three_man")
    changed = told("three_man", table={"1:4": ["reverse"], "1:5": []})
    assert "thumb" not in changed
    assert "reverse" in changed


def test_a_row_is_told_in_the_order_in_which_it_applies():
    rows = wording("three_man", table={"1:1": ["pass", "left", "give", "left", "roller"]}).table
    assert rows[0].cells == ("Left twice, Roller", "Give the dice, pass the turn")
    assert [row.changed for row in rows] == [True] + [False] * 20


def test_notes_have_a_column_and_one_on_a_race_is_its_gesture():
    notes = {"1:4": "Stand up", "1:5": "Sit down", "6:6": "  "}
    said = wording("three_man", notes=notes, table={"1:1": ["hand_out"] * 12})
    assert said.headings[-1] == "Note"
    assert [said.table[n].cells for n in (0, 3)] == [
        ("", "Hand out 12", ""),
        ("", "Race", "Stand up"),
    ]
    assert not said.table[-1].changed
    assert "thumb" not in told("three_man", notes=notes)


def test_the_preset_for_any_age_never_speaks_of_drink():
    (preset,) = (each for each in GAMES["three_man"].presets if each.slug == "kitchen-table")
    said = f"{preset.description} {wording('three_man', **preset.options)}"
    assert "drink" not in said
    assert "second" not in said
