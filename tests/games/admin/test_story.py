import pytest

from games.admin import three_man_story as story
from tests.games.admin.staff import match_page, superuser, words

pytestmark = pytest.mark.django_db
THREE = [{"guest": name} for name in ("Bo", "Cy", "Di")]


def test_the_evening_is_told_throw_by_throw_in_the_tables_own_word(ada):
    rules = {"forfeit_name": "press-up", "table": {"3:4": ["three_man", "three_man", "left"]}}
    table = ada.create("three-man", THREE, real_dice=True, rules=rules)
    for faces in ([3], [3, 4], [4, 5], [2, 2]):
        table.move("roll", faces=faces)
    table.move("give", to=[0])
    table.move("roll", faces=[3, 5])
    table.move("crown", to=2)
    table.move("call", seat=0)
    table.move("roll", faces=[1, 4])
    table.move("react", seat=1, last=True)
    table.move("roll", faces=[6, 6])
    table.move("undo")
    table.move("leave", seat=2)
    table.move("roll", faces=[2, 4])
    page = words(match_page(superuser(), table))
    assert "Press-up count Seconds Bo 4 8 wears the hat Cy 2 0 Di 3 0 left" in page
    assert page.partition("The story of the evening ")[2].partition(" The rules that")[0] == (
        "Finding the Three Man Bo [3] Bo is the Three Man. Lap 1 "
        "Cy [3][4] Bo takes one press-up as Three Man, twice. "
        "Di takes one press-up for sitting on the roller's left. "
        "Cy [4][5] Bo, Cy and Di each take one press-up in the social. "
        "Cy [2][2] Cy gives the dice to Bo. "
        "Bo [3][5] Bo takes one press-up on the given dice, which adds 8 seconds to their tally. "
        "Bo sheds the hat. Bo makes Di the Three Man. "
        "Bo calls on the Three Man. Di takes one press-up as Three Man. "
        "Cy [1][4] Everyone races to put a thumb on the table! Cy owns up to being last. "
        "Cy takes one press-up for losing the race. "
        "Di leaves. Bo inherits the hat, and is the Three Man. "
        "Cy [2][4] Cy passes the dice."
    )


def test_the_pages_of_a_long_evening_tell_each_line_once(ada, monkeypatch):
    table, admin = ada.create("three-man", THREE, seed=2).play_out(most=40), superuser()
    whole = match_page(admin, table).context["play"]["lines"]
    monkeypatch.setattr(story, "EVENTS_A_PAGE", 17)
    numbers = match_page(admin, table).context["play"]["page"].paginator.page_range
    pages = [match_page(admin, table, f"?page={n}").context["play"]["lines"] for n in numbers]
    assert len(pages) > 3
    assert [line for page in pages for line in page] == whole


def test_who_came_and_went_before_the_start_is_no_part_of_the_story(ada, cy, monkeypatch):
    table = ada.create("three-man", [ada.seat, {"open": True}, {"open": True}])
    table.join(cy, code=table.join_code)
    table.move("leave", cy)
    for name in ("Bo", "Di"):
        table.join(ada, code=table.join_code, guest=name)
    monkeypatch.setattr(story, "EVENTS_A_PAGE", 3)
    assert "leaves" not in words(match_page(superuser(), table))
