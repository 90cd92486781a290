from datetime import date

import pytest
from django.core import serializers

from games.leagues.access import OPERATOR
from games.leagues.adjustments import add_adjustment
from games.leagues.corrections import void
from games.leagues.members.managers import set_manager
from games.leagues.members.memberships import delete_member, edit_member, enrol
from games.leagues.members.merges import merge
from games.leagues.problems import MembershipConflict
from games.models import Correction, Membership
from games.models.adjustment import Adjustment
from games.privacy.erasure import erase
from players.models import Player
from tests.games.leagues.club import refused_at
from tests.support.api import ok, refusal
from tests.support.factories import OLGA


def test_enrolling_gives_a_claim_code_once_and_a_known_reference_gives_that_member(club, ada):
    first = enrol(club.league, " Ada\u200b  L ", reference="U17", by=OPERATOR)
    again = enrol(club.league, "Whoever", reference="U17", by=OPERATOR)
    assert (first.member.name, first.is_new) == ("Ada L", True)
    assert (again.member, again.claim_code, again.is_new) == (first.member, None, False)
    ok(ada.post(f"{club.path}/join", {"code": first.claim_code}))


def test_the_reference_of_a_merged_member_finds_the_one_who_stayed(club):
    merge(
        enrol(club.league, "Addie", reference="U17", by=OPERATOR).member,
        club["Ada"],
        OLGA,
    )
    assert enrol(club.league, "Addie", reference="U17", by=OPERATOR).member == club["Ada"]


def test_a_namesake_needs_a_reference_and_bad_input_adds_nobody(club):
    enrol(club.league, "O'Neil", reference="007", by=OPERATOR)
    for given, field in [
        ({"name": "o’ne\u200dil"}, "reference"),
        ({"name": "Bo", "reference": "7"}, "reference"),
        ({"name": "Bo", "reference": "x" * 65}, "reference"),
        ({"name": "Bo", "reference": "a\0"}, "reference"),
        ({"name": "Bo", "role": "manager"}, "role"),
        ({"name": "\u3164"}, "name"),
        ({"name": "\u200b"}, "name"),
        ({"name": "B\0"}, "name"),
        ({"name": "B" * 100_000}, "name"),
    ]:
        assert refused_at(enrol, club.league, **given, by=OPERATOR) == field
    assert enrol(club.league, "O'Neil", reference="8", by=OPERATOR).is_new
    assert club.league.memberships.count() == 2


def test_an_edit_is_made_whole_or_not_at_all(club):
    edit_member(club["Bo"], OPERATOR, reference="7")
    changes = {"name": "Ann", "role": "scorekeeper", "status": "suspended"}
    assert refused_at(edit_member, club["Ada"], OPERATOR, **changes, reference="07") == "reference"
    assert refused_at(edit_member, club["Ada"], OPERATOR, status="merged") == "status"
    assert (club["Ada"].name, club["Ada"].status) == ("Ada", "active")
    ann = edit_member(club["Ada"], OPERATOR, **changes, reference="8")
    assert (str(ann), ann.player.name, ann.role, ann.status) == ("Ann (8)", *changes.values())


def test_a_member_who_never_sat_is_deleted_with_all_that_was_theirs(club):
    ada = enrol(club.league, "Ada", by=OPERATOR).member
    add_adjustment(ada, 1, date(2024, 3, 6), "Brought the dice", OLGA)
    merge(club["Addie"], ada, OLGA)
    delete_member(ada, OLGA)
    assert not (Membership.objects.exists())
    assert not (Adjustment.objects.exists())
    assert not Player.objects.filter(kind="member").exists()
    assert club.logged() == ["claim_code", "adjust", "merge", "delete_member"]


def test_a_deleted_members_account_stays_and_loses_the_league(club):
    sam = club.account("Sam", role="scorekeeper")
    waiting = club.create(sam, "Ada", {"open": True})
    delete_member(club["Sam"], OLGA)
    assert refusal(sam.get(club.path)) == (404, "not_found")
    assert club.league.matches.get(id=waiting.id).status == "abandoned"
    ok(sam.get("/players/me"))


def test_one_who_ever_had_a_seat_is_not_deleted(club):
    void(club.result("Ada", "Bo"), "Wrong", OLGA)
    merge(club["Ada"], club["Cy"], OLGA)
    for name in ["Ada", "Bo", "Cy"]:
        with pytest.raises(MembershipConflict):
            delete_member(club[name], OLGA)


def test_erasure_leaves_their_name_nowhere_in_the_league(club):
    by_zebedee = club.actor("Zebedee")
    set_manager(club["Zebedee"], True, OLGA)
    void(club.result("Ada", "Bo"), "Wrong", by_zebedee)
    add_adjustment(club["Zebedee Z"], -1, date(2024, 3, 6), "Zebedee was late", OLGA)
    merge(club["Zebedee Z"], club["Zebedee"], OLGA, "Both are Zebedee")
    erase(by_zebedee.player_id)
    rows = [
        row for model in (Membership, Player, Adjustment, Correction) for row in model.objects.all()
    ]
    assert "Zebedee" not in serializers.serialize("json", rows)
    assert club.league.corrections.with_names().get(kind="void").who == "Erased player"
    assert not club["Zebedee"].manages
    assert [member.name for member in club.league.memberships.seatable().by_name()] == ["Ada", "Bo"]
