import pytest
from django.utils import timezone

from games.leagues.access import Actor
from games.leagues.corrections import restore, void
from games.leagues.members.merges import merge, unmerge
from games.leagues.problems import MembershipConflict
from games.matches.voiding import Replaced
from games.models import Event, Match
from players.core.problems import Problem
from tests.support.api import ok, refusal
from tests.support.factories import OLGA


def table_of(club):
    return [club.column(field) for field in ["rank", "points", "rating", "matches"]]


def test_a_void_is_as_if_the_match_had_never_been_and_a_restore_undoes_it(club, open_club):
    wrong = club.result("Cy", "Ada")
    for each in [club, open_club]:
        each.result("Ada", "Bo")
    before, events, began = table_of(club), list(Event.objects.values()), timezone.now()
    void(wrong, "Entered\ntwice", OLGA)
    assert table_of(club) == table_of(open_club) != before
    restore(wrong, "It was right", Actor.operator("omar"))
    assert table_of(club) == before
    assert list(Event.objects.values()) == events
    logged = club.league.corrections.filter(match=wrong, at__gte=began)
    assert list(logged.values_list("kind", "reason", "by")) == [
        ("restore", "It was right", "omar"),
        ("void", "Entered twice", "olga"),
    ]


def test_a_void_needs_a_reason_a_result_and_something_to_change(club):
    match = club.result("Ada", "Bo")
    running = Match.objects.get(id=club.start(club.account("Cy"), club.account("Di")).id)
    for correct, target, reason, fault in [
        (void, match, " ", "Say why"),
        (void, match, "x" * 501, "500 characters"),
        (void, running, "Stuck", "no result"),
        (restore, match, "Why not", "not voided"),
    ]:
        with pytest.raises(Problem, match=fault):
            correct(target, reason, OLGA)
    assert not club.league.corrections.exists()
    assert not Match.objects.filter(voided=True).exists()


def test_a_merge_is_as_if_they_had_always_been_one_and_can_be_undone(club, open_club):
    for each, second_name in [(club, "Addie"), (open_club, "Ada")]:
        each.result("Ada", "Bo")
        each.result("Bo", second_name, "Cy")
    before = table_of(club)
    merge(club["Addie"], club["Ada"], OLGA)
    assert table_of(club) == table_of(open_club) != before
    unmerge(club["Addie"], OLGA)
    assert table_of(club) == before
    assert list(club.league.corrections.values_list("kind", flat=True)) == ["unmerge", "merge"]


def test_two_who_shared_a_table_are_not_merged_even_by_way_of_a_third(club, open_club):
    void(club.result("Ada", "Bo"), "It still shows that they are two", OLGA)
    merge(club["Ada"], club["Cy"], OLGA)
    for one, other in [("Bo", "Cy"), ("Cy", "Bo"), ("Cy", "Cy"), ("Ada", "Di")]:
        with pytest.raises(MembershipConflict):
            merge(club[one], club[other], OLGA)
    with pytest.raises(MembershipConflict):
        merge(club["Bo"], open_club["Bo"], OLGA)


def test_merges_of_merges_come_apart_in_any_order(club):
    for name in "ABC":
        club.result(name, "Zed")
    merge(club["A"], club["B"], OLGA)
    merge(club["B"], club["C"], OLGA)
    club.result("C", "Zed")
    unmerge(club["A"], OLGA)
    assert club.column("wins") == {"C": 3, "A": 1, "Zed": 0}
    unmerge(club["B"], OLGA)
    assert club.column("wins") == {"C": 2, "A": 1, "B": 1, "Zed": 0}
    with pytest.raises(MembershipConflict, match="not merged"):
        unmerge(club["B"], OLGA)


def test_the_membership_with_an_account_is_the_one_that_stays(club):
    ada = club.account("Ada")
    assert merge(club["Ada"], club["Lovelace"], OLGA) == club["Ada"]
    ok(ada.get(club.path))


def test_an_account_that_is_merged_away_loses_the_matches_it_kept_score_of(club):
    old, new = club.account("Old", role="scorekeeper"), club.account("New")
    over, running = (club.create(old, "Ada", "Bo") for _ in range(2))
    over.move("leave", seat=0)
    merge(club["Old"], club["New"], OLGA)
    assert refusal(old.get(over.path)) == refusal(old.get(running.path)) == (404, "not_found")
    running.move("roll", new)


def test_a_result_and_its_second_entry_are_not_both_restored(club):
    void(first := club.result("Ada", "Bo"), "A slip", OLGA)
    void(second := club.result("Ada", "Bo"), "Another", OLGA)
    restore(first, "It was right", OLGA)
    with pytest.raises(Replaced):
        restore(second, "So was this", OLGA)
    assert club.column("matches")["Ada"] == 1


def test_two_like_results_that_stood_together_are_both_restored(club):
    both = [club.result("Ada", "Bo") for _ in range(2)]
    for correct in void, restore:
        for match in both:
            correct(match, "A slip", OLGA)
    assert club.column("matches")["Ada"] == 2
