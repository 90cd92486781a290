from games.leagues.access import OPERATOR
from games.leagues.members.memberships import add_member, edit_member, rename_member
from games.leagues.members.merges import merge, unmerge
from games.leagues.members.names import seats_named
from games.leagues.standings.roster import roster_of
from games.models import League, Membership
from players.models import Player
from tests.support.api import ok, sign_up
from tests.support.factories import OLGA


def test_a_claim_keeps_the_leagues_name_and_a_rename_leaves_the_accounts(open_club, anyone):
    phone = sign_up("my phone")
    ok(open_club.claim(phone, "Ada"))
    rename_member(open_club["Ada"], "Ada L", by=OPERATOR)

    def seen_by(client):
        return [(m["name"], m["player"]["name"]) for m in client.all(f"{open_club.path}/members")]

    assert seen_by(phone) == seen_by(anyone) == [("Ada L", "my phone")]
    League.objects.update(shows_roster_names=False)
    assert seen_by(anyone) == [("my phone", "my phone")]
    assert seen_by(phone) == [("Ada L", "my phone")]


def test_one_who_joined_first_and_claimed_later_gets_the_rosters_name_too(club):
    ok(club.claim(club.account("my phone"), "Ada"))
    assert club["my phone"].name == "Ada"
    unmerge(club["Ada"], OLGA)
    assert club["my phone"].name == "my phone"


def test_namesakes_are_told_apart_and_outsiders_see_no_reference(club):
    given = [("Sam", ""), ("sam", "1"), ("SAM", ""), ("Bo", "7"), ("Cy", ""), ("Cy", "")]
    members = [
        add_member(club.league, name, reference=reference, by=OPERATOR) for name, reference in given
    ]
    merge(members[5], members[4], OLGA)

    def labels(is_member):
        return [roster_of(club.league, is_member)[member.player_id].label for member in members[:5]]

    assert labels(True) == ["Sam (2)", "sam (1)", "SAM (3)", "Bo", "Cy"]
    assert labels(False) == ["Sam (1)", "sam (2)", "SAM (3)", "Bo", "Cy"]


def test_members_are_sorted_and_found_by_the_leagues_name(club, open_club):
    club.account("aaa", roster_name="Zoe", reference="R-17")
    club.account("Émile")
    won = club.result("adam", "aaa")
    open_club.league.memberships.create(player=club["aaa"].player)
    open_club.members["aaa"] = open_club.league.memberships.get()
    open_club.result("aaa", "Bo")
    members = club.league.memberships
    assert [member.name for member in members.by_name()] == ["adam", "Émile", "Zoe"]
    for text in ["zoë", "AAA", "r-17"]:
        assert list(members.search(text)) == [club["aaa"]]
    assert [seat.match for seat in seats_named("zoe", League.objects.all())] == [won]


def test_a_stored_name_with_nothing_to_see_does_not_block_an_edit(club):
    member = club["Ada"]
    Membership.objects.update(roster_name="\u2800")
    Player.objects.filter(id=member.player_id).update(name="\u2800")
    assert edit_member(member, OPERATOR, name="\u2800", role="scorekeeper").role == "scorekeeper"


def test_a_right_to_left_name_is_isolated_in_a_sentence(club):
    assert f"{add_member(club.league, 'שרה', reference='7', by=OPERATOR)}" == "\u2068שרה\u2069 (7)"
