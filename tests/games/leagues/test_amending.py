from datetime import timedelta

import pytest

from games.leagues.access import OPERATOR
from games.leagues.corrections import (
    NotCountable,
    amend,
    count_match,
    pushed_over_cap,
    restore,
    void,
)
from games.leagues.league_settings import edit_league
from games.leagues.members.memberships import suspend
from games.matches.voiding import NothingToChange, Replaced
from games.models import Match, Variant
from tests.games.leagues.club import A_WEDNESDAY, Club, refused_at
from tests.support.api import ok
from tests.support.factories import OLGA


def test_an_amended_league_is_as_if_the_result_had_been_right_from_the_start(club, open_club):
    wrong, _ = club.result("Bo", "Ada"), open_club.result("Ada", "Bo")
    for each in (club, open_club):
        each.result("Bo", "Cy")
        each.result("Cy", "Ada", "Bo")
    new = amend(wrong, club.seats("Ada", "Bo"), "Typo", OLGA)
    assert club.column("rating") == open_club.column("rating")
    assert (wrong.voided, wrong.replaced_by, new.dice) == (True, new, "reported")
    assert (new.played_at, new.created_at) == (wrong.played_at, wrong.created_at)
    assert club.logged("kind", "match", "reason", "by") == [("amend", wrong.id, "Typo", "olga")]


def test_its_own_day_keeps_its_time_and_another_moves_it(club):
    seats, day = club.seats("B", "A"), A_WEDNESDAY.date()
    same = amend(club.result("A", "B"), seats, "Typo", OLGA, day)
    assert same.played_at == A_WEDNESDAY
    assert amend(same, seats, "Day", OLGA, day - timedelta(1)).played_at.day == day.day - 1


def test_a_played_match_is_amended_though_its_variant_is_retired_and_a_player_suspended(club):
    ada = club.account("Ada")
    table = club.start(ada, club.account("Bo"))
    table.move("leave", ada)
    suspend(club["Bo"], by=OPERATOR)
    Variant.objects.update(retired=True)
    new = amend(Match.objects.get(), club.seats("Ada", "Bo"), "She slipped", OLGA)
    assert club.column("wins") == {"Ada": 1, "Bo": 0}
    assert ok(ada.get(table.path))["replaced_by"] == str(new.id)


def test_a_refused_amendment_leaves_the_old_result_standing(club):
    match = club.result("A", "B")
    assert refused_at(amend, match, club.seats("A"), "Typo", OLGA) == "results"
    assert refused_at(amend, match, club.seats("B", "A"), " ", OLGA) == "reason"
    assert (Match.objects.get().voided, club.logged()) == (False, [])


def test_of_a_result_and_its_amendments_only_one_ever_stands(club):
    seats, first = club.seats("B", "A"), club.result("A", "B")
    second = amend(first, seats, "Typo", OLGA)
    third = amend(second, seats, "Typo", OLGA)
    for deed in [
        lambda: restore(first, "Why", OLGA),
        lambda: amend(first, seats, "Why", OLGA),
    ]:
        with pytest.raises(Replaced):
            deed()
    void(third, "The first was right", OLGA)
    with pytest.raises(NothingToChange):
        amend(third, seats, "Why", OLGA)
    restore(first, "It was right", OLGA)
    with pytest.raises(Replaced):
        restore(third, "Why", OLGA)
    fourth = amend(first, seats, "Nearly right", OLGA)
    assert fourth.replaces == first
    for match in (first, second, third):
        with pytest.raises(Replaced):
            restore(match, "Why", OLGA)
    assert club.column("matches") == {"B": 1, "A": 1}


def test_a_void_tells_which_matches_it_makes_room_for_and_they_can_be_counted(db):
    club = Club(weekly_cap=1)
    wrong, _ = club.result("A", "B"), club.result("C", "D")
    club.result("A", "C")
    with_a, with_a_again, with_b = (club.result(*names) for names in ["AE", "AF", "BG"])
    assert pushed_over_cap(wrong) == [with_a, with_b]
    with pytest.raises(NotCountable, match="cap of 1"):
        count_match(with_a, OLGA)
    void(wrong, "Wrong", OLGA)
    assert pushed_over_cap(wrong) == [with_a, with_b]
    count_match(with_a, OLGA)
    assert pushed_over_cap(wrong) == [with_b]
    assert club.column("wins") == {"A": 1, "C": 1, "D": 0, "E": 0}
    for match in (with_a, with_a_again):
        with pytest.raises(NotCountable):
            count_match(match, OLGA)


def test_only_a_cap_is_lifted_by_counting(db):
    club = Club(scorekeepers_only=True)
    table = club.start(club.account("A"), club.account("B"))
    table.move("leave")
    edit_league(club.league, OLGA, scorekeepers_only=False)
    with pytest.raises(NotCountable, match="weekly cap"):
        count_match(Match.objects.get(), OLGA)
