from datetime import UTC, datetime

import pytest
from django.core.management import CommandError, call_command

from games.imports.people import near_misses
from games.leagues.access import OPERATOR, Actor
from games.leagues.members.memberships import add_member
from games.models import Match, Variant
from games.models.league_change import LeagueChange
from players.core.problems import Forbidden
from tests.games.imports.results.sheets import imported, played, refusal
from tests.games.leagues.club import Club


def test_totals_turns_and_friendlies_are_stored(club):
    imported(club, "date,name,score,turns,ranked\n2024-03-06,Ada,4,3,no\n2024-03-06,Bo,39,3,no")
    match = Match.objects.get()
    assert (match.friendly, match.ranked) == (True, False)
    assert match.events.get(type="reported").data == {"totals": [4, 39], "turns": [3, 3]}


def test_it_is_logged_announced_and_in_the_standings_at_once(club):
    club.result("Ada", "Bo", at=datetime(2024, 1, 1, tzinfo=UTC))
    assert club.column("wins") == {"Ada": 1, "Bo": 0}
    changes = LeagueChange.objects.filter(league=club.league).order_by("number")
    before = changes.count()
    assert imported(club, played("BO,ada,Cy", "Bo,Cy")).summary == (
        "2 matches added, 0 already there, 1 new member"
    )
    assert club.column("wins") == {"Bo": 2, "Ada": 1, "Cy": 0}
    assert [change.type for change in changes[before:]] == ["members", "result", "result"]
    assert club.league.corrections.get().note == "2 matches"


def test_the_past_has_no_caps_and_may_use_a_retired_variant(db):
    club = Club(weekly_cap=1)
    Variant.objects.create(slug="old", name="Old rules", game="threes", retired=True)
    imported(club, "date,variant,first,second\n" + "2024-03-06,Old Rules,Ada,Bo\n" * 3)
    assert list(Match.objects.values_list("variant__slug", "ranked")) == [("old", True)] * 3


def test_times_are_by_the_leagues_clock_and_a_day_keeps_its_order(db):
    club = Club(time_zone="Pacific/Auckland")
    imported(club, played("A,B", "B,A") + "2024-03-06 20:00,A,C\n2024-03-06T20:00Z,A,D")
    times = Match.objects.order_by("created_at").values_list("played_at", flat=True)
    assert [f"{at.astimezone(club.league.zone):%d %X}" for at in times] == [
        *("06 12:00:00", "06 12:00:01", "06 20:00:00", "07 09:00:00")
    ]


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("2099-01-01,,Ada,Bo", "1 January 2099 is in the future"),
        ("1066-10-14,,Ada,Bo", "too long ago"),
        ("0024-03-06,,Ada,Bo", "too long ago"),
        ("2024-03-06,,Ada,0", "“0” does not look like a name"),
        ("2024-03-06,,Ada,Walkover", "“Walkover” does not look like a name"),
        ("2024-03-06,,Ada,", "“Ada” is alone"),
        ("2024-03-06,,Ada,ADA", "“Ada” sits twice"),
        ("2024-03-06,,Ada,Sam", "2 members are called “Sam”"),
        ("2024-03-06,,Ada,Waiting", "is waiting for approval"),
        ("2024-03-06,three-man,Ada,Bo", "has no winner"),
        ("2024-03-06,theirs,Ada,Bo", "“theirs” is not a variant"),
    ],
)
def test_one_bad_line_keeps_everything_out(club, open_club, line, fault):
    for reference in "12":
        add_member(club.league, "Sam", reference=reference, by=OPERATOR)
    club.account("Waiting", status="pending")
    Variant.objects.create(slug="theirs", name="T", game="threes", league=open_club.league)
    text = f"date,variant,first,second\n2024-03-06,,Ada,Bo\n{line}"
    [found] = refusal(imported, club, text).faults
    assert found.startswith("Line 3: ")
    assert fault in found
    assert (Match.objects.count(), club.league.memberships.count()) == (0, 3)


def test_namesakes_are_told_apart_by_reference(club):
    first, second = (
        add_member(club.league, "Sam", reference=each, by=OPERATOR) for each in ("007", "8")
    )
    assert "another name" not in str(imported(club, played("Sam (8),Sam (7)")).notes)
    imported(club, "date,name,reference,place\n2024-03-07,Sam,8,1\n2024-03-07,Sam,7,2")
    assert [list(each.seats.values_list("place", flat=True)) for each in (first, second)] == [
        [2, 2],
        [1, 1],
    ]


def test_a_members_number_will_do_in_place_of_their_name(club):
    ada, _ = (
        add_member(club.league, n, reference=r, by=OPERATOR) for n, r in (("Ada", "7"), ("Bo", "8"))
    )
    text, roles = "date,ID,place\n2024-03-06,007,1\n2024-03-06,8,2", {"ID": "reference"}
    assert imported(club, text, columns=roles).members == []
    assert ada.seats.get().place == 1
    assert "no member has the reference “9”" in str(
        refusal(imported, club, text.replace("8", "9"), columns=roles)
    )


def test_an_odd_name_is_taken_once_a_member_has_it(club):
    names = ["Bye", "1984", "Bo (4)", "Lee, Sam"]
    for name in names:
        club[name]
    assert imported(club, played(*(f'Ada,"{name}"' for name in names))).members == [("Ada", "")]


def test_a_name_that_is_only_someones_accounts_is_another_person_beside_them(club, cy):
    club.claim(cy, "Ada")
    assert imported(club, played("Cy,Ada")).members == [("Cy", "")]


def test_near_misses_are_pointed_out():
    slips = ["Ada Quil", "Ada Qiull", "Quill, Ada", "A. Quill", "Ada Q", "Ada", "Adá Quill"]
    for slip in slips:
        assert near_misses([slip], ["Ada Quill", "Bo"]) == {slip: ["Ada Quill"]}
    assert not any(
        near_misses(["Jo", "Team 1", "Ada Marsh"], ["Ada Quill", "Bo", "Team 2"]).values()
    )
    assert near_misses(["Jon Lee", "John Lee"], [])["Jon Lee"] == ["John Lee"]


def test_only_those_who_run_the_league_import(club):
    keeper = club.account("Keeper", role="scorekeeper")
    with pytest.raises(Forbidden):
        imported(club, played("A,B"), by=Actor(player_id=keeper.id))


def test_the_command_asks_previews_and_imports(club, tmp_path, capsys):
    club["Ada Quill"]
    file = tmp_path / "2024.csv"
    file.write_bytes(played("Ada Quil,Jiří Dvořák", day="3/4/2024").encode())
    with pytest.raises(CommandError, match=r"--dates dmy .*3 April 2024\n  --dates mdy"):
        call_command("results", club.slug, file)
    call_command("results", club.slug, file, "--dates", "dmy", "--dry-run")
    said = capsys.readouterr()
    assert said.out.splitlines() == [
        "New member: Ada Quil. Is that “Ada Quill”?",
        "New member: Jiří Dvořák",
        "Dry run, nothing saved: 1 match added, 0 already there, 2 new members.",
    ]
    assert "Played on 3 April 2024" in said.err
    assert not Match.objects.exists()
    call_command("results", club.slug, file, "--dates", "mdy")
    assert Match.objects.get().played_at.month == 3
