import pytest

from games.leagues.access import OPERATOR
from games.leagues.league_settings import renew_join_code
from games.leagues.members.memberships import add_member, approve, decline, suspend
from games.leagues.problems import MembershipConflict
from players.core.problems import Invalid
from tests.games.leagues.club import Club
from tests.support.api import ok, pointers, refusal


def join(club, client, code=None):
    return client.post(f"{club.path}/join", {"code": code or club.league.join_code})


def test_the_join_code_lets_an_account_in_however_it_is_typed(club, ada):
    code = club.league.join_code.lower()
    joined = ok(join(club, ada, f"{code[:4]} - {code[4:]}"))
    member = {
        "role": "player",
        "status": "active",
        "manages": False,
        "name": "Ada",
        "namesake": None,
    }
    assert joined["membership"] == member
    assert ok(join(club, ada)) == joined
    assert ada.all("/leagues") == [joined]
    assert "threes" in ok(ada.get(club.path))["variants"]


def test_a_renewed_code_replaces_the_old_one(open_club, ada):
    old = open_club.league.join_code
    new = renew_join_code(open_club.league, OPERATOR)
    assert refusal(join(open_club, ada, old)) == (403, "forbidden")
    ok(join(open_club, ada, new))


def test_a_pending_member_sees_nothing_until_approved(db, ada, cy):
    club = Club(needs_approval=True)
    assert ok(join(club, ada))["membership"]["status"] == "pending"
    assert ada.all("/leagues")[0]["membership"]["status"] == "pending"
    assert refusal(ada.get(club.path)) == (404, "not_found")
    join(club, cy)
    approve(club.league.memberships.get(player=ada.id), by=OPERATOR)
    assert [row["player"]["name"] for row in ada.all(f"{club.path}/members")] == ["Ada"]
    waiting, seen_by_another = (club.league.memberships.get(player=cy.id) for _ in range(2))
    decline(waiting, by=OPERATOR)
    with pytest.raises(MembershipConflict, match="declined"):
        approve(seen_by_another, by=OPERATOR)
    assert cy.all("/leagues") == []
    with pytest.raises(MembershipConflict):
        decline(club.league.memberships.get(player=ada.id), by=OPERATOR)


def test_a_suspended_member_may_look_but_not_play_and_joining_again_is_no_help(club):
    ada, bo = club.account("Ada"), club.account("Bo")
    suspend(club["Bo"], by=OPERATOR)
    assert ok(join(club, bo))["membership"]["status"] == "suspended"
    ok(bo.get(f"{club.path}/standings"))
    body = {"variant": "threes", "league": club.slug, "seats": [ada.seat, bo.seat]}
    assert refusal(bo.post("/matches", body)) == (403, "forbidden")
    assert pointers(ada.post("/matches", body)) == ["#/seats/1/player"]
    approve(club["Bo"], by=OPERATOR)
    ok(bo.post("/matches", body), 201)


def test_suspension_ends_the_wait_but_not_a_match_under_way(club):
    ada, bo = club.account("Ada"), club.account("Bo")
    running, hosted = club.start(ada, bo), club.create(bo, bo, ada)
    seated = club.create(ada, ada, bo, {"open": True})
    seated.join(bo)
    suspend(club["Bo"], by=OPERATOR)
    assert hosted.read()["status"] == "abandoned"
    assert seated.read()["seats"][1]["status"] == "open"
    assert running.move("leave", bo)["status"] == "finished"


@pytest.mark.parametrize(
    "fields",
    [{"name": " "}, {"name": "x" * 41}, {"role": "boss"}, {"reference": "7"}, {"reference": "\0"}],
)
def test_a_bad_member_is_refused_by_field(club, fields):
    add_member(club.league, "Ada", reference="7", by=OPERATOR)
    with pytest.raises(Invalid, match=next(iter(fields))):
        add_member(club.league, **{"name": "Ada", **fields}, by=OPERATOR)
    assert club.league.memberships.count() == 1
