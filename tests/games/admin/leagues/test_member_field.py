"""Choosing members by typing, as in a league that is too large for a menu."""

import pytest

from games.admin.leagues import member_field
from games.leagues.access import OPERATOR
from games.leagues.members.memberships import add_member
from games.models import Match
from tests.games.admin.staff import organiser_of, words
from tests.support.factories import LeagueFactory


@pytest.fixture
def olga(club, monkeypatch):
    monkeypatch.setattr(member_field, "LONGEST_MENU", 2)
    for name, reference in [("Ada", "7"), ("Ada", "9"), ("René <b>", ""), ("דוד", "x"), ("Bo", "")]:
        add_member(club.league, name, reference=reference, by=OPERATOR)
    return organiser_of(club.league)


def page(club, name):
    return f"/admin/games/league/{club.league.id}/{name}/"


def record(club, olga, winner):
    form = {"day": "2024-03-05", "variant": "threes", "place_1": 1, "place_2": 2}
    return olga.post(page(club, "result"), form | {"member_1_name": winner, "member_2_name": "bo"})


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ada (9)", ("Ada", "9")),
        ("7", ("Ada", "7")),
        ("RENE\u0301  <b> ", ("René <b>", "")),
        ("\u2068דוד\u2069 (x)", ("דוד", "x")),
        ("דוד", ("דוד", "x")),
    ],
)
def test_a_whole_label_name_or_reference_chooses_a_member(club, olga, typed, meant):
    assert record(club, olga, typed).status_code == 302
    winner = Match.objects.get().seats.get(place=1).membership
    assert (winner.name, winner.reference) == meant


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Ada", "Give the whole name, such as Ada (7) or Ada (9)."),
        ("Rene <b>", "Give the whole name, such as René <b>."),
        ("'><i>", "No member who can be chosen here has that name."),
    ],
)
def test_anything_else_is_asked_about_and_stays_in_its_box(club, olga, typed, said):
    answer = record(club, olga, typed)
    assert said in words(answer)
    assert answer.context["form"]["member_1"].value() == typed
    assert "<i>" not in answer.text
    assert not Match.objects.exists()


def test_suggestions_are_few_and_only_for_the_leagues_organisers(club, olga, monkeypatch):
    path = page(club, "suggestions")
    assert olga.get(path, {"q": "rene"}).json() == {"labels": ["René <b>"]}
    monkeypatch.setattr(member_field, "MOST_SUGGESTED", 1)
    assert olga.get(path).json() == {"labels": ["Ada (7)"]}
    assert organiser_of(LeagueFactory()).get(path).status_code == 404


def test_a_penalty_and_a_merge_take_a_typed_name_too(club, olga):
    penalty = {"kind": "penalty", "points": 2, "on": "2024-03-05", "reason": "Late"}
    olga.post(page(club, "adjustments"), penalty | {"member_name": "9"})
    assert club.league.adjustments.get().membership.reference == "9"

    bo = club.league.memberships.get(roster_name="Bo")
    merging = f"/admin/games/membership/{bo.id}/merge/"
    assert "Give the whole name" in words(olga.get(merging, {"into_name": "Ada"}))
    assert "Bo and Ada (7) become one" in words(olga.get(merging, {"into_name": "Ada (7)"}))
    olga.post(f"{merging}?into_name=Ada+(7)", {"reason": ""})
    bo.refresh_from_db()
    assert bo.merged_into.reference == "7"
