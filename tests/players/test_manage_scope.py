"""Without `manage`, a scorekeeper's or a manager's token is a plain player's."""

import pytest

from games.leagues.access import OPERATOR
from games.leagues.members.claims import issue_claim_code
from games.live.player_stream import why_it_waits_for
from games.matches.snapshots import read_match
from players.tokens import caller_with
from tests.games.leagues.club import A_WEDNESDAY, Club
from tests.games.tournaments.night import Night
from tests.support.api import ok, refusal

OUT_OF_SCOPE, FORBIDDEN = (403, "insufficient_scope"), (403, "forbidden")


@pytest.fixture
def club(db):
    return Club()


@pytest.fixture
def boss(club):
    boss = club.account("Boss", manages=True)
    boss.playing, boss.managing = boss.limited("play"), boss.limited("play", "manage")
    return boss


def statuses(match):
    return match["scorekept"], [seat["status"] for seat in match["seats"]]


def test_it_invites_members_and_cannot_seat_them_or_date_a_match(club, boss):
    ada = club.account("Ada")
    assert statuses(club.create(boss.playing, boss, ada).match) == (False, ["in", "invited"])
    kept = club.create(boss.managing, boss, ada)
    assert statuses(kept.match) == (True, ["in", "in"])
    kept.move("leave", ada)
    assert statuses(ok(kept.send("rematch", boss.playing), 201)) == (False, ["in", "invited"])
    dated = {"variant": "threes", "league": club.slug, "seats": [boss.seat, ada.seat]}
    dated |= {"real_dice": True, "played_at": A_WEDNESDAY.isoformat()}
    assert boss.playing.post("/matches", dated).status_code == 403
    ok(boss.managing.post("/matches", dated), 201)


def test_it_moves_for_its_own_seat_alone(club, boss):
    unseated, seated = club.create(boss, "Ada", "Bo"), club.create(boss, "Ada", boss)
    assert refusal(unseated.send("roll", boss.playing)) == OUT_OF_SCOPE
    assert refusal(seated.send("roll", boss.playing)) == (409, "not_your_turn")
    for move in ("roll", "leave"):
        assert refusal(seated.send(move, boss.playing, seat=0)) == OUT_OF_SCOPE
    callers = (caller_with(each.token) for each in (boss.playing, boss.managing))
    assert [why_it_waits_for(each, read_match(seated.id)) for each in callers] == [None, "turn"]
    seated.move("roll", boss.managing)
    seated.move("keep", boss.managing, positions=[0, 1, 2, 3, 4])
    seated.move("roll", boss.playing)


def test_it_neither_reports_nor_takes_back_the_dice_of_a_ranked_match(club, boss):
    table, faces = club.create(boss, boss, "Ada", real_dice=True), [1, 2, 3, 4, 5]
    assert table.send("roll", boss.playing, faces=faces).status_code == 403
    table.move("roll", boss.managing, faces=faces)
    assert table.send("undo", boss.playing).status_code == 403
    table.move("undo", boss.managing)


def test_it_is_not_in_charge_of_a_ranked_match(club, boss):
    others = club.start(club.account("Ada"), club.account("Cy"))
    for table in (others, club.create(boss, "Bo", "Di", "Ed")):
        assert table.send("finish", boss.playing).status_code == 403
        assert table.send("remove", boss.playing, seat=0).status_code == 403
        table.move("remove", boss.managing, seat=0)


def test_it_brings_back_no_member_who_left(club, boss):
    table = club.create(boss, "Ada", "Bo", boss, variant="three-man", late_arrivals=True)
    table.move("leave", boss, seat=0)
    assert table.send("join", boss.playing, seat=0).status_code == 409
    assert table.move("join", boss.managing, seat=0)["seats"][0]["status"] == "in"


def test_at_a_night_it_sees_no_draft_and_acts_for_nobody_else(club, boss):
    night = Night(club, "Ada Bo", table_size=2, rounds=1)
    assert (
        refusal(night.post("entrants", {"players": night.ids("Cy")}, boss.playing)) == OUT_OF_SCOPE
    )
    assert refusal(night.withdraw("Ada", boss.playing)) == OUT_OF_SCOPE
    night.draw()
    assert (night.rounds(boss.playing), len(night.rounds(boss.managing))) == ([], 1)
    [table] = ok(night.post("rounds/1/start"))["tables"]
    assert refusal(boss.playing.post("/matches", {"table": table["id"]})) == FORBIDDEN
    ok(boss.managing.post("/matches", {"table": table["id"]}), 201)


def test_it_reads_the_members_as_a_player_does(club, boss):
    club.account("Waiting", status="pending")
    plain, members = club.account("Ada"), f"{club.path}/members"
    assert boss.playing.all(members) == plain.all(members)
    pending = f"{members}?status=pending"
    assert boss.playing.get(pending).status_code == 403
    assert [each["name"] for each in boss.managing.all(pending)] == ["Waiting"]


def test_no_scope_claims_a_membership(club, ada):
    code = {"code": issue_claim_code(club["Ada"], OPERATOR)}
    assert refusal(ada.limited("play", "manage").post(f"{club.path}/join", code)) == OUT_OF_SCOPE
    assert ada.post(f"{club.path}/join", code).status_code in (200, 201)
