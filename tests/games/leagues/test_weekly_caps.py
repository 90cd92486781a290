from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection

from games.leagues.corrections import restore, void
from games.leagues.league_settings import edit_league
from games.leagues.members.merges import merge, preview_merge, unmerge
from tests.games.leagues.club import A_WEDNESDAY, Club
from tests.support.factories import OLGA


def test_a_players_cap_counts_every_table(db):
    club = Club(weekly_cap=2)
    assert [club.result("Ada", name).ranked for name in "BCD"] == [True, True, False]
    assert club.result("B", "D").ranked
    assert club.column("matches")["Ada"] == 2


def test_a_pairs_cap_counts_them_at_larger_tables_too(db):
    club = Club(weekly_pair_cap=1)
    club.result("Ada", "Bo", "Cy")
    reason = club.result("Di", "Cy", "Ada").unranked_reason
    assert "pair" in reason
    assert "cap of 1 for the week of 2024-03-04" in reason
    assert club.result("Ada", "Di").ranked


def test_a_week_begins_on_monday_by_the_leagues_clock_even_as_the_clocks_change(db):
    club = Club(weekly_cap=1, time_zone="America/New_York")
    club.result("Ada", "Bo")
    for day, hour, minute, counts in [
        (4, 5, 0, False),
        (11, 3, 59, False),
        (4, 4, 59, True),
        (11, 4, 0, True),
    ]:
        at = datetime(2024, 3, day, hour, minute, tzinfo=UTC)
        assert club.result("Ada", "Bo", at=at).ranked == counts


def test_a_match_dated_in_a_full_week_does_not_count(db):
    club = Club(weekly_cap=1)
    club.result("Ada", "Bo")
    sam = club.account("Sam", role="scorekeeper")
    dated = club.create(sam, "Ada", "Bo", real_dice=True, played_at=A_WEDNESDAY.isoformat())
    assert "cap" in dated.match["unranked_reason"]


def test_a_void_makes_room_for_the_right_result(db):
    club = Club(weekly_cap=1)
    void(club.result("Ada", "Bo"), "The wrong way round", OLGA)
    assert club.result("Bo", "Ada").ranked


def test_matches_created_ahead_are_settled_as_each_starts(db):
    club = Club(weekly_pair_cap=1)
    ada, bo = club.account("Ada"), club.account("Bo")
    tables = [club.create(ada, ada, bo) for _ in range(2)]
    assert [table.match["ranked"] for table in tables] == [True, True]
    assert [table.join(bo)["ranked"] for table in tables] == [True, False]
    assert "cap" in club.create(ada, ada, bo).match["unranked_reason"]


@pytest.mark.django_db(transaction=True)
def test_matches_started_at_one_moment_do_not_pass_the_cap():
    club = Club(weekly_cap=2)
    ada, bo = club.account("Ada"), club.account("Bo")
    tables = [club.create(ada, ada, bo) for _ in range(8)]

    def start(table):
        try:
            return table.join(bo)["ranked"]
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as threads:
        assert sum(threads.map(start, tables)) == 2


@pytest.mark.parametrize("cap", ["weekly_cap", "weekly_pair_cap"])
def test_a_second_name_gives_no_second_allowance_once_it_is_merged(db, cap):
    club = Club(**{cap: 2})
    rivals = "BCD" if cap == "weekly_cap" else "BBB"
    club.result("Twin", rivals[0])
    club.result("Ada", rivals[1])
    late = club.result("Ada", rivals[2], at=A_WEDNESDAY.replace(day=4))
    for day in range(11, 41):
        club.result("Y", "Z", at=A_WEDNESDAY + timedelta(weeks=day))
    before = club.column("matches")
    warning = "A weekly cap keeps out 1 more result of theirs."
    assert warning in preview_merge(club["Twin"], club["Ada"], OLGA).consequences

    merge(club["Twin"], club["Ada"], OLGA)
    late.refresh_from_db()
    assert (club.column("matches")["Ada"], club.logged("note")) == (2, [warning])
    assert "cap of 2 for the week of 2024-03-04" in late.unranked_reason

    unmerge(club["Twin"], OLGA)
    assert club.column("matches") == before


def test_a_claim_that_merges_is_judged_by_the_caps(db):
    club = Club(weekly_cap=1)
    ada = club.account("Ada")
    club.result("Ada", "Bo")
    club.result("Twin", "Cy")
    assert club.claim(ada, "Twin").status_code == 200
    assert club.column("matches") == {"Ada": 1, "Bo": 1}


def test_a_merge_applies_no_cap_to_matches_from_before_it_was_set(db):
    club = Club()
    club.result("Ada", "Bo")
    club.result("Twin", "Cy")
    edit_league(club.league, OLGA, weekly_cap=1)
    merge(club["Twin"], club["Ada"], OLGA)
    assert club.column("matches")["Ada"] == 2


def test_voiding_a_match_for_the_merge_gets_it_past_no_cap(db):
    club = Club(weekly_cap=1)
    club.result("Ada", "Bo")
    void(hidden := club.result("Twin", "Cy"), "For now", OLGA)
    merge(club["Twin"], club["Ada"], OLGA)
    restore(hidden, "Back", OLGA)
    assert club.column("matches") == {"Ada": 1, "Bo": 1}


def test_undoing_a_merge_counts_what_the_others_matches_had_kept_out(db):
    club = Club(weekly_cap=1)
    club.result("Adam", "Bo")
    merge(club["Adam"], club["Ada"], OLGA)
    assert not club.result("Ada", "Cy").ranked
    unmerge(club["Adam"], OLGA)
    assert club.column("matches") == {"Ada": 1, "Adam": 1, "Bo": 1, "Cy": 1}
