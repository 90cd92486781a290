from datetime import date

import pytest
from django.core.management import CommandError, call_command

from games.imports.results import void_import
from games.leagues.access import OPERATOR, Actor
from games.leagues.corrections import amend, restore, void
from games.leagues.members.memberships import rename_member
from games.leagues.members.merges import merge, unmerge
from games.matches.paper_results import SeatResult
from games.matches.voiding import NothingToChange
from games.models import Match
from games.privacy.erasure import erase
from players.core.problems import Conflict
from tests.games.imports.results.sheets import SEATS, imported, played, refusal

FILE = played("Ada,Bo", "Ada,Bo", "Bo,Cy")


def member(club, name):
    return club.league.memberships.get(roster_name=name)


def matches():
    return list(Match.objects.order_by("created_at"))


def turned_round(club, match):
    results = [SeatResult(member(club, "Cy"), 1), SeatResult(member(club, "Bo"), 2)]
    return amend(match, results, "The wrong way round", Actor.operator("organiser"))


def test_twice_adds_nothing_and_a_longer_file_adds_what_is_new(club):
    assert imported(club, FILE).added == 3
    assert imported(club, FILE).added == 0
    assert imported(club, played("bo,cy", "Cy,Ada", "Ada,Bo", "Ada,Bo", "Ada,Bo")).added == 2
    assert (
        imported(
            club, f"{SEATS}6 Mar 2024 20:00,9,Cy,2\n6 Mar 2024 20:00,9,Bo,1", earlier="add"
        ).added
        == 0
    )
    assert club.league.result_imports.count() == 2


def test_another_time_or_total_tells_which_table_is_the_new_one(club):
    imported(club, played("Ada,Bo", day="2024-03-06 20:00"))
    assert imported(club, played("Ada,Bo", day="2024-03-06 21:00"), earlier="add").added == 1
    header, table = "date,table,name,score\n", "2024-03-07,{0},Ada,{0}\n2024-03-07,{0},Bo,20\n"
    imported(club, header + table.format(5))
    [(*_, result)] = imported(club, header + table.format(3) + table.format(5)).items
    assert result == "1. Ada (3), 2. Bo (20)"


def test_nothing_voided_or_amended_is_revived(club):
    imported(club, FILE)
    void(matches()[0], "Never played", Actor.operator("organiser"))
    turned_round(club, matches()[2])
    report = imported(club, FILE, again="yes")
    assert report.added == 0
    assert "imported before and then voided: line 2." in report.notes[-1]
    assert imported(club, FILE.replace("Bo,Cy", "Cy,Bo")).added == 0
    assert imported(club, FILE + "2024-03-06,Cy,Bo").added == 1


NIGHTS = played("Ada,Bo", day="2024-03-06") + "2024-03-13,Bo,Cy\n2024-03-20,Cy,Di\n"
CORRECTIONS = {
    "a name": ("Bo,Cy", "Bo,Cyd"),
    "a place": ("Bo,Cy", "Cy,Bo"),
    "a date": ("03-13", "03-14"),
    "the first date": ("2024-03-06", "2024-03-07"),
    "the last year": ("2024-03-20", "2023-03-20"),
    "every date": ("2024", "2023"),
}


def standing():
    return sorted(
        (str(each.played_at.date()), *(s.player.name for s in each.seats.order_by("place")))
        for each in Match.objects.filter(voided=False)
    )


def rows_in(text):
    return sorted(tuple(line.split(",")) for line in text.splitlines()[1:])


@pytest.mark.parametrize("what", CORRECTIONS)
def test_a_corrected_sheet_is_asked_about_and_replaces_and_can_be_corrected_back(club, what):
    imported(club, NIGHTS)
    corrected = NIGHTS.replace(*CORRECTIONS[what])
    assert refusal(imported, club, corrected).asks == "earlier"
    for text in (corrected, NIGHTS, corrected):
        imported(club, text, earlier="replace")
        assert standing() == rows_in(text)
        assert imported(club, text).added == 0
    assert sum(club.column("wins").values()) == 3


def test_replacing_spares_other_days_and_what_was_entered_by_hand(club, tmp_path, capsys):
    club.result("Ed", "Flo")
    imported(club, NIGHTS)
    (file := tmp_path / "a.csv").write_text(played("Bo,Ada") + "2024-03-14,Di,Cy")
    with pytest.raises(
        CommandError, match=r"(?s)2 matches .*6 March 2024, 1. Ada, 2. Bo.*--replace .*--add"
    ):
        call_command("results", club.slug, file)
    call_command("results", club.slug, file, "--replace")
    assert "2 matches added, 0 already there, 2 voided" in capsys.readouterr().out
    assert [winner for _, winner, _ in standing()] == ["Bo", "Ed", "Di", "Cy"]
    file.write_text(played("Di,Ada"))
    call_command("results", club.slug, file, "--add")
    assert len(standing()) == 5


def test_replacing_voids_a_match_that_was_amended_to_another_month(club):
    imported(club, NIGHTS)
    results = [SeatResult(member(club, "Bo"), 1), SeatResult(member(club, "Cy"), 2)]
    amend(matches()[1], results, "Later", OPERATOR, date(2024, 6, 1))
    assert imported(club, NIGHTS).added == 0
    imported(club, text := NIGHTS.replace("Bo,Cy", "Di,Cy"), earlier="replace")
    assert standing() == rows_in(text)


def test_an_old_copy_cannot_be_restored_beside_its_new_one(club):
    imported(club, FILE)
    old = matches()
    for _ in range(2):
        void_import(club.league.result_imports.first(), "The wrong file", OPERATOR)
        assert imported(club, FILE, again="yes").added == 3
        for match in old:
            with pytest.raises(Conflict):
                restore(match, "By mistake", OPERATOR)
        assert len(standing()) == 3


def test_a_result_that_was_entered_by_hand_is_not_doubled(club):
    club.result("Ada", "Bo")
    void(club.result("Bo", "Cy"), "A slip", Actor.operator("organiser"))
    report = imported(club, FILE)
    assert report.added == 2
    assert "entered by hand: line 2." in report.notes[-1]


def test_renames_claims_merges_and_a_new_time_zone_change_nothing(club, cy):
    club["Ada"], club["Di"]
    imported(club, FILE)
    rename_member(member(club, "Ada"), "Ada Byron", by=OPERATOR)
    rename_member(member(club, "Bo"), "Bo Marsh", by=OPERATOR)
    assert club.claim(cy, "Ada").status_code < 300
    merge(member(club, "Cy"), member(club, "Di"), Actor.operator("organiser"))
    club.league.time_zone = "Pacific/Kiritimati"
    club.league.save()
    report = imported(club, FILE + "2024-03-07,Cy,Bo")
    assert (report.added, report.members) == (1, [])
    assert matches()[-1].seats.get(place=1).player == member(club, "Di").player
    unmerge(member(club, "Cy"), Actor.operator("organiser"))
    assert matches()[-1].seats.get(place=1).player == member(club, "Cy").player


def test_an_erased_member_comes_back_neither_as_a_name_nor_as_matches(club):
    imported(club, FILE)
    erase(member(club, "Ada").player_id)
    longer = FILE + "2024-03-07,Ada,Cy\n2024-03-06,Zed,Cy"
    assert imported(club, longer).summary == "2 matches added, 3 already there, 1 new member"
    assert imported(club, longer).added == 0
    assert "Ada" not in str(list(club.league.memberships.values()))


def test_a_whole_import_is_voided_and_comes_back_only_when_asked(club):
    club.result("Di", "Ed")
    imported(club, FILE)
    record = club.league.result_imports.get()
    void(matches()[1], "Never played", Actor.operator("organiser"))
    turned_round(club, matches()[3])
    assert void_import(record, "The wrong file", Actor.operator("organiser")) == 2
    assert club.column("wins") == {"Di": 1, "Ed": 0}
    assert club.league.corrections.first().reason == "The wrong file"
    with pytest.raises(NothingToChange):
        void_import(record, "Again", Actor.operator("organiser"))

    report = imported(club, FILE)
    assert report.added == 0
    assert "“Import them again” (--again): lines 3, 4." in str(report.notes)
    assert imported(club, FILE, again="yes").added == 2
    assert imported(club, FILE, again="yes").added == 0
    assert imported(club, FILE + "2024-03-06,Bo,Cy").added == 1


def test_a_match_that_is_restored_after_its_import_was_voided_is_not_doubled(club):
    imported(club, FILE)
    void_import(club.league.result_imports.get(), "The wrong file", Actor.operator("organiser"))
    restore(matches()[2], "This one was right", Actor.operator("organiser"))
    assert imported(club, FILE, again="yes").added == 2
