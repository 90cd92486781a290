"""Each format from its first round to its last, through the API."""

from tests.games.tournaments.night import Night
from tests.support.api import ok, refusal


def test_a_mixer_finishes_with_its_last_table_and_counts_in_the_league(club):
    night = Night(club, "Ada Bo Cy Di", table_size=2, rounds=3)
    fixtures = [table for _ in range(3) for table in night.start()]
    assert len({frozenset(table["players"]) for table in fixtures}) == 6
    assert refusal(night.post("rounds")) == (409, "cannot_draw")
    for table in reversed(fixtures):
        assert night.read()["status"] == "running"
        match = night.result(table)
        assert [seat["player"]["id"] for seat in match["seats"]] == table["players"]
        assert (match["tournament"], match["table"]) == (night.id, table["id"])
    assert (night.read()["status"], night.names(night.read()["winners"])) == ("finished", ["Ada"])
    assert night.column("points") == club.column("points") == {"Ada": 9, "Bo": 7, "Cy": 5, "Di": 3}


def test_a_bye_scores_as_a_win_in_the_tournament_alone(club):
    night = Night(club, "Ada Bo Cy", table_size=2, rounds=1, points=[5, 2])
    night.play_round("Ada Bo")
    assert night.column("points") == {"Ada": 5, "Cy": 5, "Bo": 2}
    assert night.column("wins") == {"Ada": 1, "Cy": 1, "Bo": 0}
    assert club.column("points") == {"Ada": 3, "Bo": 1}


def test_a_swiss_waits_for_each_round_and_then_seats_the_leaders_together(club):
    night = Night(club, "A B C D E F G H I", format="swiss", table_size=3, rounds=2)
    tables = night.start("A D G", "B E H", "C F I")
    for table in tables:
        assert refusal(night.post("rounds")) == (409, "cannot_draw")
        night.result(table)
    assert ["".join(sorted(night.names(t["players"]))) for t in night.start()] == [
        "ABC",
        "DEF",
        "GHI",
    ]


def test_tie_breaks_are_wins_then_opponents_then_mean_total(club):
    night = Night(club, "A B C D E F", table_size=2, rounds=2, points=[2, 0])
    one, two, three = night.start("A B", "C D", "E F")
    night.result(one, "A", "B", A=4, B=9)
    night.result(two, "C", "D", C=3, D=9)
    night.result(three, "E", "F")
    assert night.column("rank") == {"C": 1, "A": 2, "E": 3, "B": 4, "D": 4, "F": 6}
    assert set(night.column("tie_break").values()) == {"mean_total"}
    one, two, three = night.start("A C", "B F", "D E")
    night.result(one, "A", "C")
    night.result(two, "B", "F")
    night.result(three, "E", "D")
    assert night.column("rank") == {"A": 1, "E": 2, "C": 3, "B": 4, "D": 5, "F": 6}
    assert night.column("opponents_points") == {"A": 2, "E": 0, "C": 2, "B": 2, "D": 3, "F": 3}


def test_a_win_parts_those_level_on_points_and_a_shared_place_splits_them(club):
    night = Night(club, "A B C", table_size=3, rounds=2, points=[4, 4, 0])
    night.result(night.start()[0], "A", "C", "B")
    night.result(night.start()[0], "B", "A C")
    assert night.column("points") == {"A": 6, "C": 6, "B": 4}
    assert night.column("tie_break") == {"A": "wins", "C": "wins", "B": None}


def test_a_knockout_is_seeded_by_rating_and_gives_its_top_seeds_byes(club):
    for _ in range(3):
        club.result("A", "B", "C", "D", "E", "F")
    night = Night(club, "F E D C B A", format="knockout", table_size=2)
    night.play_round()
    first = night.rounds()[0]
    assert night.names(first["byes"]) == ["A", "B"]
    assert [sorted(night.names(t["players"])) for t in first["tables"]] == [["D", "E"], ["C", "F"]]
    assert refusal(night.enter("Late")) == (409, "tournament_conflict")
    night.play_round(), night.play_round()
    assert [each["final"] for each in night.rounds()] == [False, False, True]
    assert night.column("rank") == {"A": 1, "B": 2, "C": 3, "D": 3, "E": 5, "F": 5}
    assert night.read()["status"] == "finished"


def test_a_shared_place_is_decided_by_mean_total_and_then_by_seed(club):
    for _ in range(3):
        club.result(*"ABCDEFGH")
    night = Night(club, "H G F E D C B A", format="knockout", advance=2)
    one, two = night.start()
    assert [sorted(night.names(each["players"])) for each in (one, two)] == [[*"ADEH"], [*"BCFG"]]
    night.result(one, "H", "A E", "D", A=7, E=5)
    night.result(two, "G", "F C", "B")
    (final,) = night.start()
    assert sorted(night.names(final["players"])) == [*"CEGH"]
    night.result(final, "G", "C E", "H")
    assert night.names(night.read()["winners"]) == ["G"]
    assert night.column("rank") == {"G": 1, "C": 2, "E": 2, "H": 4, "A": 5, "F": 5, "B": 7, "D": 7}


def test_of_two_present_one_goes_out_however_many_may_advance(club):
    night = Night(club, "A B C D E F G H", format="knockout", advance=2)
    one, two = night.start("A B C D", "E F G H")
    night.result(one, "D", "C"), night.result(two)
    assert sorted(night.names(night.start()[0]["players"])) == ["D", "E", "F"]


def test_those_who_made_the_cut_rank_above_those_who_did_not(club):
    night = Night(club, "A B C D E F", table_size=3, rounds=1, cut=3)
    one, two = night.start("A C E", "B D F")
    night.result(one, A=1, C=5, E=9)
    assert refusal(night.post("rounds")) == (409, "cannot_draw")
    night.result(two, B=2, D=6, F=10)
    assert night.withdraw("B").status_code == 204
    (final,) = night.start()
    night.result(final, "D", "C", "A")
    assert night.column("rank") == {"D": 1, "C": 2, "A": 3, "B": 4, "E": 5, "F": 6}
    assert night.read()["status"] == "finished"


def test_its_matches_are_free_of_the_weekly_caps_and_use_none(club):
    club.league.weekly_cap = 1
    club.league.save()
    night = Night(club, "Ada Bo", table_size=2, rounds=3)
    casual = {"variant": "threes", "results": night.placings("Ada", "Bo")}
    assert night.play_round()[0]["ranked"]
    assert ok(night.boss.post(f"{club.path}/results", casual), 201)["ranked"]
    assert night.play_round()[0]["ranked"]
    assert not ok(night.boss.post(f"{club.path}/results", casual), 201)["ranked"]


def test_one_that_does_not_count_plays_friendlies(club):
    night = Night(club, "Ada Bo", rounds=1, counts=False)
    assert not night.play_round()[0]["ranked"]
    assert (night.column("points"), club.column("points")) == ({"Ada": 3, "Bo": 1}, {})
