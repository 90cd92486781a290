import pytest

from games.imports.rosters import import_roster
from games.imports.sheets import BadSheet
from games.leagues.access import OPERATOR, Actor
from games.leagues.members.memberships import add_member, forget_member, rename_member, suspend
from games.leagues.members.merges import merge
from tests.games.imports.files import sheet_of
from tests.support.api import ok


def imported(club, text):
    report, _ = import_roster(club.league, sheet_of(text), by=OPERATOR)
    return [outcome for _, _, outcome, _ in report.items]


def member(club, name):
    return club.league.memberships.get(roster_name=name)


def test_importing_twice_adds_nobody(club):
    text = "name,role,reference\nAda,scorekeeper,\nSam,,007\nSam,,8"
    assert imported(club, text) == ["added"] * 3
    assert imported(club, text) == ["unchanged"] * 3
    assert imported(club, text.upper().replace("007", "7.0")) == ["unchanged"] * 3
    assert list(club.league.memberships.order_by("id").values_list("role", "reference")) == [
        ("scorekeeper", ""),
        ("player", "007"),
        ("player", "8"),
    ]


def test_a_member_who_has_claimed_their_place_is_not_added_again(club, cy):
    [code] = import_roster(club.league, sheet_of("name\nAda"), by=OPERATOR)[1].values()
    ok(cy.post(f"{club.path}/join", {"code": code}))
    assert member(club, "Ada").player.name == "Cy"
    assert imported(club, "name\nAda") == ["unchanged"]
    assert imported(club, "name\nAda\nCy") == ["unchanged", "added"]


def test_a_renamed_member_is_known_by_either_name(club):
    imported(club, "name\nAda")
    rename_member(member(club, "Ada"), "Ada Byron", by=OPERATOR)
    assert imported(club, "name\nAda") == imported(club, "name\nAda Byron") == ["unchanged"]


def test_a_member_who_joined_alone_is_known_after_changing_their_name(club):
    ada = club.account("Ada")
    assert imported(club, "name\nAda") == ["unchanged"]
    ok(ada.request("PATCH", "/players/me", {"name": "Dicey"}))
    assert imported(club, "name\nAda") == ["unchanged"]


def test_merged_and_suspended_members_stay_so(club):
    imported(club, "name\nAda\nAda B\nBo")
    merge(member(club, "Ada B"), member(club, "Ada"), Actor.operator("organiser"))
    suspend(member(club, "Bo"), by=OPERATOR)
    assert imported(club, "name\nAda\nAda B\nBo") == ["unchanged"] * 3
    assert [member(club, name).status for name in ("Ada B", "Bo")] == ["merged", "suspended"]


def test_a_stated_role_and_a_first_reference_are_taken_and_an_empty_cell_changes_nothing(club):
    imported(club, "name\nAda")
    assert imported(club, "name,role,reference\nAda,scorekeeper,7") == ["updated"]
    assert imported(club, "name,role,reference\nAda,,") == ["unchanged"]
    assert (member(club, "Ada").role, member(club, "Ada").reference) == ("scorekeeper", "7")


@pytest.mark.parametrize(
    ("references", "rows", "fault"),
    [
        (["1", "2"], "Sam,", "Line 3: 2 members are called “Sam”"),
        ([""], "Sam,1\nSam,2", "Line 4: more than one reference could be that of the member “Sam”"),
    ],
)
def test_a_row_that_could_be_either_of_two_people_stops_the_whole_import(
    club, references, rows, fault
):
    for reference in references:
        add_member(club.league, "Sam", reference=reference, by=OPERATOR)
    with pytest.raises(BadSheet, match=fault):
        imported(club, f"name,reference\nAda,\n{rows}")
    assert club.league.memberships.count() == len(references)


@pytest.mark.parametrize("rows", ["Ada,\n ADA,", "Ada,1\nAda,", "Ada,007\nBo,7", "Ada,1\nAda,1"])
def test_two_rows_that_could_be_one_person_are_refused(club, rows):
    for _ in ("as new", "as a member"):
        with pytest.raises(BadSheet, match=r"Line 3: line 2 is “Ada” too.* role “reference”"):
            imported(club, f"name,reference\n{rows}")
        imported(club, f"name,reference\n{rows.splitlines()[0]}")


def test_another_leagues_members_are_strangers(club, open_club):
    assert imported(club, "name\nAda") == imported(open_club, "name\nAda") == ["added"]


def test_a_forgotten_member_leaves_no_imported_name(club):
    imported(club, "name\nAda")
    forget_member(member(club, "Ada").player_id)
    assert club.league.memberships.get().imported_as == []


def test_a_longer_roster_takes_no_more_statements(club, django_assert_max_num_queries):
    with django_assert_max_num_queries(11):
        imported(club, "name\n" + "\n".join(f"Member {n}" for n in range(200)))


def test_a_number_is_no_name_unless_a_member_is_called_that(club):
    with pytest.raises(BadSheet, match="Line 3: “0” does not look like a name"):
        imported(club, "name\nAda\n0")
    with pytest.raises(BadSheet, match="Line 3: “Reserves:” does not look like a name"):
        imported(club, "name\nAda\nReserves:\nBo")
    club["1984"]
    assert imported(club, "name\nAda\n1984") == ["added", "unchanged"]


def test_one_members_name_beside_anothers_reference_is_refused(club):
    imported(club, "name,reference\nAda,1\nBo,2")
    with pytest.raises(BadSheet, match="the reference “1” is that of another, “Ada”"):
        imported(club, "name,role,reference\nBo,scorekeeper,1")
