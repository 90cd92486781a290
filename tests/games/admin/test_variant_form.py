import re
from collections import Counter
from random import Random

import pytest

from games.admin.variants.form import BY_ROLL
from games.models import Variant
from games.rules.registry import GAMES
from tests.games.admin.staff import VARIANTS, link, superuser, variant_form, words
from tests.support.api import ok
from tests.support.random_play import random_options


def add(game="threes", **changes):
    return superuser().post(f"{VARIANTS}add/?game={game}", variant_form(game, **changes))


def row(roll, *effects):
    """What a roll's card sends."""
    counts = {"left": 0, **Counter(effects)}
    return {f"table_{roll.replace(':', '_')}-{effect}": n for effect, n in counts.items()}


def errors(response):
    return response.context["adminform"].form.errors


def test_the_game_is_chosen_first(db):
    page = superuser().get(f"{VARIANTS}add/?league=7")
    assert "Which game?" in words(page)
    assert 'href="?league=7&amp;game=three_man"' in page.text


@pytest.mark.parametrize("game", GAMES)
def test_each_option_has_its_label_and_help_and_there_is_no_json_box(db, game):
    page = superuser().get(f"{VARIANTS}add/?game={game}")
    for option in GAMES[game].rules_type.options():
        if option.kind not in BY_ROLL:
            assert f'for="id_{option.name}">{option.label}' in page.text
            assert option.help in words(page)
    assert "<textarea" not in page.text


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_the_rules_typed_in_are_those_that_the_api_serves(anyone, game, seed):
    options = random_options(GAMES[game], Random(seed))
    rules = GAMES[game].rules_type.parse(options).spelled_out()
    sent = {**rules, "table": None, "notes": None}
    for roll, effects in rules.get("table", {}).items():
        sent |= row(roll, *effects)
        rules["table"][roll] = Counter(effects)
    sent |= {
        f"notes_{roll.replace(':', '_')}": note for roll, note in rules.get("notes", {}).items()
    }
    if rules.get("shed_on") is not None:
        ticks = {roll: roll in rules["shed_on"] for roll in GAMES[game].rows}
        sent |= {f"shed_on_{roll.replace(':', '_')}": on for roll, on in ticks.items()}
    assert add(game, **sent).status_code == 302
    served = ok(anyone.get("/variants/house"))["rules"]
    for roll, effects in served.get("table", {}).items():
        served["table"][roll] = Counter(effects)
    assert served == rules


@pytest.mark.parametrize(
    ("game", "changes", "field", "message"),
    [
        ("threes", {"target": 100}, "target", "Give a whole number from 1 to 99."),
        ("threes", {"target": ""}, "target", "Give a whole number from 1 to 99."),
        ("threes", {"target": "many"}, "target", "Enter a whole number."),
        ("threes", {"scoring": "golf"}, "scoring", "Give one of tally, lives, total."),
        ("threes", {"scoring": "total", "ties": "share"}, "ties", "the tied players roll off."),
        ("threes", {"name": "a\x07b"}, "name", "control characters and line breaks."),
        ("threes", {"slug": "threes"}, "slug", "already exists."),
        ("three_man", {"laps": 0}, "laps", "from 1 to 99, or leave it empty."),
        ("three_man", {"forfeit_name": "x" * 21}, "forfeit_name", "Give 1 to 20 characters."),
        ("three_man", row("1:2", "thumb", "nose"), "table_1_2", "the thumb or the nose."),
        ("three_man", row("1:2", *["social"] * 13), "table_1_2", "“Everyone” at most 12 times."),
        ("three_man", {"table_1_2-left": "9" * 20}, "table_1_2", "equal to 99."),
        ("three_man", {"table_1_2-left": "two"}, "table_1_2", "Enter a whole number."),
        ("three_man", row("2:4") | row("2:6") | row("4:6"), "table", "the table."),
        ("three_man", {"notes_6_6": "x" * 61}, "notes_6_6", "up to 60 characters."),
        ("three_man", {"after_shed": "table", "shed_drink": "new"}, "after_shed", "old Three Man."),
    ],
)
def test_impossible_rules_get_one_message_at_their_field(db, game, changes, field, message):
    response = add(game, **changes)
    assert list(errors(response)) == [field]
    (shown,) = errors(response)[field]
    assert shown.endswith(message)
    assert shown in words(response)
    assert not Variant.objects.filter(built_in=False).exists()


def test_only_changed_rows_are_stored(db):
    rows = row("3:3", "three_man", "three_man", "give") | row("1:1", "give") | row("5:6")
    add("three_man", **rows)
    rules = Variant.objects.get(slug="house").rules
    assert rules["table"] == {"3:3": ["three_man", "three_man", "give"], "5:6": []}
    assert rules["shed_on"] is None


def test_a_variant_starts_from_a_preset_or_another_variant(db):
    admin = superuser()
    choices = admin.get(f"{VARIANTS}add/")
    for name, laps in [("Loose hat", 5), ("Three Man for points", 3)]:
        form = admin.get(f"{VARIANTS}add/{link(choices, name)}").context["adminform"].form
        assert (form["name"].value().startswith(name), form["laps"].value()) == (True, laps)


def test_the_sheet_or_what_is_wrong_is_shown_before_saving(db):
    def preview(**changes):
        sent = variant_form("three_man", name="", **changes)
        return words(superuser().post(f"{VARIANTS}preview/?game=three_man", sent))

    assert "[6] [6] house rule Hand out 12" in preview(**row("6:6", *["hand_out"] * 12)).replace(
        "][", "] ["
    )
    assert "Where a shed hat goes: A hat that" in preview(after_shed="table", shed_drink="new")
    assert not Variant.objects.filter(built_in=False).exists()


def test_a_failed_form_still_tells_the_saved_rules(db):
    add(target=7)
    path = f"{VARIANTS}{Variant.objects.get(slug='house').pk}/change/"
    assert "earn 7 marks wins" in words(superuser().post(path, variant_form(target=9, slug="")))


def test_a_form_left_open_in_another_tab_undoes_no_newer_change(db):
    add("three_man")
    admin, variant = superuser(), Variant.objects.get(slug="house")
    path = f"{VARIANTS}{variant.pk}/change/"
    shown = re.search(r'name="shown" value="([^"]*)"', admin.get(path).text)[1]

    def save(**changes):
        usual = row("1:1", "give") | row("6:6", "give")
        response = admin.post(path, variant_form("three_man", shown=shown, **usual | changes))
        variant.refresh_from_db()
        return response

    save(
        name="Ours",
        retired=True,
        after_shed="table",
        shed_on_1_1=True,
        **row("1:1", "give", "left"),
    )
    save(laps=4, notes_2_2="Sing", shed_on_1_2=False, **row("6:6", "give", "right"))
    assert (variant.name, variant.retired) == ("Ours", True)
    rules = variant.parsed_rules()
    assert (rules.laps, rules.after_shed, rules.notes) == (4, "table", {"2:2": "Sing"})
    assert rules.table == {"1:1": ("left", "give"), "6:6": ("give", "right")}
    assert rules.shed_on == ("1:1", "1:3", "2:3", "3:3", "3:4", "3:5", "3:6")
    assert list(errors(save(shed_drink="new"))) == ["after_shed"]
