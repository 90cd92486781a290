"""What a merge does beside moving results: said beforehand, and taken back by undoing it."""

from itertools import permutations

import pytest

from games.leagues.access import OPERATOR
from games.leagues.members.claims import issue_claim_code
from games.leagues.members.memberships import add_member, approve, edit_member, suspend
from games.leagues.members.merges import merge, preview_merge, preview_unmerge, unmerge
from games.leagues.problems import MembershipConflict
from games.models import Membership
from games.privacy.erasure import erase
from tests.support.api import ok, refusal
from tests.support.factories import OLGA

PLAIN, MARKED = ("player", "active"), ("scorekeeper", "suspended")


def state(member):
    return member.role, member.status


def mark(member):
    return edit_member(member, OLGA, role="scorekeeper", status="suspended")


def test_the_preview_says_all_that_will_happen_and_writes_nothing(club):
    old = club.account("Old", role="scorekeeper", status="suspended", manages=True)
    club.account("New")
    issue_claim_code(club["Old"], OLGA)
    before = list(Membership.objects.order_by("id").values())
    said = " ".join(preview_merge(club["Old"], club["New"], OLGA).consequences)
    assert list(Membership.objects.order_by("id").values()) == before
    for phrase in [
        *("New stays", "New will be suspended", "New will become a scorekeeper"),
        *("account of Old will lose this league", "stop being a manager", "will be cancelled"),
    ]:
        assert phrase in said
    merge(club["Old"], club["New"], OLGA)
    assert state(club["New"]) == MARKED
    assert refusal(old.get(club.path)) == (404, "not_found")
    assert "An account lost the league" in club.logged("note")[-1]
    assert len(preview_unmerge(club["Old"])) == 5
    unmerge(club["Old"], OLGA)
    assert (state(club["Old"]), state(club["New"])) == (MARKED, PLAIN)
    ok(old.get(club.path))


def test_a_plain_merge_warns_of_nothing_and_the_preview_refuses_what_merging_would(club):
    assert len(preview_merge(club["Addie"], club["Ada"], OLGA).consequences) == 1
    club.result("Ada", "Bo")
    with pytest.raises(MembershipConflict, match="shared a table"):
        preview_merge(club["Bo"], club["Ada"], OLGA)


def test_an_erased_member_is_not_the_one_who_stays(club):
    erase(club["Gone"].player_id)
    assert merge(club["Ada"], club["Gone"], OLGA) == club["Ada"]


def test_the_previews_tell_namesakes_apart(club):
    first, second = club["Sam"], mark(add_member(club.league, "Sam", by=OPERATOR))
    said = preview_merge(second, first, OLGA).consequences
    assert "Sam (1) will be suspended, because Sam (2) is." in said
    merge(second, first, OLGA)
    assert "Sam (who was merged) will be suspended." in preview_unmerge(second)


def test_undoing_leaves_what_the_one_who_stayed_had_already(club):
    merge(club["A"], mark(club["B"]), OLGA)
    merge(mark(club["C"]), club["B"], OLGA)
    for name in "AC":
        unmerge(club[name], OLGA)
    assert [state(club[name]) for name in "ABC"] == [PLAIN, MARKED, MARKED]


def test_undoing_leaves_what_was_set_since_even_to_the_same_value(club):
    merge(mark(club["A"]), club["B"], OLGA)
    approve(edit_member(club["B"], OLGA, role="player"), by=OPERATOR)
    mark(club["B"])
    unmerge(club["A"], OLGA)
    assert state(club["B"]) == MARKED


def test_a_suspension_since_the_merge_holds_for_both_halves(club):
    merge(club["A"], club["B"], OLGA)
    suspend(club["B"], by=OPERATOR)
    unmerge(club["A"], OLGA)
    assert club["A"].status == club["B"].status == "suspended"


def test_a_merge_that_recorded_nothing_is_undone_with_no_change_to_the_one_who_stayed(club):
    merge(mark(club["A"]), club["B"], OLGA)
    Membership.objects.update(status_before_merge="", merge_suspended=False, merge_promoted=False)
    unmerge(club["A"], OLGA)
    assert state(club["A"]) == state(club["B"]) == MARKED


@pytest.mark.parametrize("order", list(permutations("ABC")), ids="".join)
def test_several_merges_come_apart_in_any_order(club, order):
    merge(mark(club["A"]), club["B"], OLGA)
    merge(club["B"], club["D"], OLGA)
    merge(mark(club["C"]), club["D"], OLGA)
    for done, name in enumerate(order, 1):
        unmerge(club[name], OLGA)
        within = {"A", "B", "C"} - set(order[:done])
        assert state(club["D"]) == (MARKED if "C" in within or {"A", "B"} <= within else PLAIN)
    assert [state(club[name]) for name in "ABCD"] == [MARKED, PLAIN, MARKED, PLAIN]
