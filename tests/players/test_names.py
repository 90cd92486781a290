import pytest

from players.models import Player
from players.name_search import SearchKey, name_contains
from players.names import folded, isolated, name_fault, name_key, search_key, sort_key, tidied

IN_ORDER = [
    *("adam", "Ægir", "Émile", "Emma", "Işık", "İSMAİL", "Łukasz", "O’Brien", "Øyvind"),
    *("Strauß", "Zoe", "Σωκράτης", "Алёна", "борис", "שָׂרָה", "山田"),
]


@pytest.fixture
def players(db):
    Player.objects.bulk_create(Player(name=name) for name in [*IN_ORDER[::-1], "100%_\\"])
    return Player.objects.filter(kind="account")


@pytest.mark.parametrize(
    "name", ["\u2800", "\u3164", "\u115f", "\ufe0f", "\u034f", "\u200b", "\u1160 \uffa0\u200d"]
)
def test_a_name_with_nothing_to_see_is_refused_but_not_beside_a_letter(name):
    assert "something to see" in name_fault(name)
    assert name_fault(f"A{name}") is None


def test_marks_of_width_and_direction_make_no_second_person():
    typed = ["O'Neil", "o’neil", "O'\u200bNeil", "\u202aO'Neil\u202c", "O'Ne\u200dil\ufe0f \u200f"]
    assert {name_key(name) for name in typed} == {"o'neil"}
    assert name_key("Rene\u0301") == name_key("RENÉ") != name_key("Rene")


def test_tidying_keeps_the_joiners_that_shape_a_name():
    for name in ["علی\u200cرضا", "👩\u200d🔬", "❤\ufe0f"]:
        assert tidied(f" \u200e{name}\u200b ") == name


def test_the_key_of_stored_guests_stays_as_it_was():
    assert folded(" O’Ne\u200bil E\u0301 ") == "o’ne\u200bil é"


def test_a_right_to_left_name_is_isolated_and_cannot_break_out():
    assert isolated("Ada") == isolated("\u202eAda") == "Ada"
    assert isolated("שרה") == isolated("\u2069שרה\u202e") == "\u2068שרה\u2069"


def test_python_and_sql_sort_as_a_reader_expects(players):
    assert sorted(set(IN_ORDER), key=sort_key) == IN_ORDER
    keyed = players.annotate(key=SearchKey("name")).order_by("key").values_list("name", "key")
    assert list(keyed)[1:] == [(name, search_key(name)) for name in IN_ORDER]


def test_search_ignores_case_accents_composition_and_apostrophes(players):
    for text, name in {
        "emile": "Émile",
        "E\u0301MILE": "Émile",
        "ismail": "İSMAİL",
        "ISIK": "Işık",
        "ısmaıl": "İSMAİL",
        "o'brien": "O’Brien",
        "oʼb\u200brien": "O’Brien",
        "lukasz": "Łukasz",
        "STRAUSS": "Strauß",
        "ΣΩΚΡΑΤΗΣ": "Σωκράτης",
        "алена": "Алёна",
        "שרה": "שָׂרָה",
        "vind oy": "Øyvind",
        "%": "100%_\\",
        "_\\\0\ud800": "100%_\\",
    }.items():
        assert [each.name for each in players.filter(name_contains("name", text))] == [name], text
