import pytest

from games.leagues.access import OPERATOR, Actor
from games.leagues.corrections import void
from games.leagues.members.memberships import add_member, rename_member
from games.models import Membership
from players.models import Player
from tests.games.admin.leagues.test_members import MEMBERS
from tests.games.admin.staff import MATCHES, listed, words
from tests.support.api import sign_up


def test_every_screen_uses_the_leagues_name_and_tells_namesakes_apart(club, organiser):
    club.members |= {key: add_member(club.league, "Sam", by=OPERATOR) for key in ("One", "Two")}
    match = club.result("One", "Two")
    void(club.result("Two", "One"), "Wrong", Actor.operator("olive"))
    club.claim(sign_up("my phone"), "One")
    own = ["dashboard", "result", "adjustments", f"void/{match.id}", f"amend/{match.id}"]
    pages = [f"{organiser.home}/{page}/" for page in own]
    for path in [*pages, MATCHES, f"{MATCHES}{match.id}/change/", MEMBERS]:
        seen = words(organiser.get(path)).replace("called “my phone”", "")
        assert ("Sam (1)" in seen, "Sam (2)" in seen, "my phone" in seen) == (True, True, False), (
            path
        )
    assert "Membership claimed Sam (1)" in words(organiser.get("/admin/games/correction/"))
    rename_member(club["One"], "Samuel", by=OPERATOR)
    assert len(listed(organiser, f"{MATCHES}?q=samuel")) == 2


def test_members_sort_as_a_reader_expects(club, organiser):
    for name in ("Zoe", "adam", "Émile"):
        add_member(club.league, name, by=OPERATOR)
    assert [member.name for member in listed(organiser, MEMBERS)] == ["adam", "Émile", "Zoe"]
    assert "adam Émile Zoe" in words(organiser.get(f"{organiser.home}/result/"))


@pytest.mark.parametrize(
    ("name", "search"), [("Émile", "e\u0301MILE"), ("O\u2019Neil", "o'neil"), ("Işık", "ISIK")]
)
def test_a_search_ignores_case_accents_and_apostrophes(club, organiser, name, search):
    match = club.result(name, "Bo")
    club.result("Cy", "Bo")
    assert listed(organiser, f"{MEMBERS}?q={search}") == [club[name]]
    assert listed(organiser, f"{MATCHES}?q={search}") == [match]


def test_a_right_to_left_name_is_set_apart_in_a_message(club, organiser):
    sent = {"day": "2024-03-05", "variant": "threes", "place_1": 1, "place_2": 2}
    sent |= {"member_1": club["שרה"].id, "member_2": club["علي"].id}
    said = words(organiser.post(f"{organiser.home}/result/", sent, follow=True))
    assert "Saved: 1. \u2068שרה\u2069, 2. \u2068علي\u2069." in said


def test_a_blank_name_is_refused_but_one_that_is_stored_can_stay(club, organiser):
    path, blank = f"{MEMBERS}{club['Ada'].id}/change/", {"name": "\u2800", "role": "scorekeeper"}
    assert "something to see" in words(organiser.post(path, blank))
    Membership.objects.update(roster_name="\u2800")
    Player.objects.filter(name="Ada").update(name="\u2800")
    organiser.post(path, blank)
    assert club["Ada"].role == "scorekeeper"
