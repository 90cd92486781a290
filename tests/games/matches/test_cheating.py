"""Ways to a ranked win that nobody played for."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.matches.clocks import end_idle_waits
from games.matches.lobby.creation import create_match
from games.matches.lobby.request import MatchRequest, SeatRequest
from games.models import Match, Membership
from games.rules.verify import verify
from players.core.caller import Caller
from players.core.problems import Invalid
from tests.games.leagues.club import Club
from tests.games.tournaments.night import Night
from tests.support.api import Table, ok, refusal
from tests.support.factories import VariantFactory

FORBIDDEN = (403, "forbidden")


@pytest.fixture
def club(db):
    return Club()


@pytest.fixture
def people(club):
    return club.account("Sam", role="scorekeeper"), club.account("Ada"), club.account("Bo")


def change(club, name, **fields):
    Membership.objects.filter(id=club[name].id).update(**fields)


def test_only_a_scorekeeper_reports_the_dice_of_a_ranked_match(club, people):
    sam, ada, bo = people
    table = club.create(sam, ada, bo, real_dice=True)
    assert table.match["ranked"]
    assert refusal(table.send("roll", ada, faces=[3] * 5)) == FORBIDDEN
    table.move("roll", sam, faces=[6, 6, 5, 5, 3])
    assert table.move("keep", ada, faces=[3])["state"]["kept"] == [3]


def test_in_a_friendly_players_report_their_own_dice(club, people):
    sam, ada, bo = people
    table = club.create(sam, ada, bo, real_dice=True, ranked=False)
    assert (table.match["ranked"], table.match["unranked_reason"]) == (False, "It is a friendly.")
    assert table.send("roll", ada, faces=[3] * 5).status_code == 200


@pytest.mark.parametrize("hosted_it", [False, True])
def test_a_scorekeeper_who_sat_as_a_player_asks_for_a_rematch_as_one(club, hosted_it):
    sam, ada = club.account("Sam"), club.account("Ada")
    table = club.start(sam, ada) if hosted_it else club.start(ada, sam)
    table.play_out()
    change(club, "Sam", role="scorekeeper")
    again = ok(table.send("rematch", sam), 201)
    assert (again["status"], again["scorekept"]) == ("waiting", False)
    assert {seat["name"]: seat["status"] for seat in again["seats"]} == {
        "Sam": "in",
        "Ada": "invited",
    }


def test_a_scorekeepers_own_table_goes_again_at_once_and_a_friendly_stays_one(club, people):
    sam, ada, bo = people
    table = club.create(sam, ada, bo, ranked=False, reference="#dice").play_out()
    again = ok(table.send("rematch", sam), 201)
    assert (again["status"], again["scorekept"], again["ranked"]) == ("playing", True, False)
    assert again["reference"] == "#dice"


@pytest.mark.parametrize("fall", [{"status": "suspended"}, {"role": "player"}])
def test_a_former_scorekeeper_moves_for_nobody_else(club, people, fall):
    sam, ada, _ = people
    thrown, real = club.create(sam, ada, sam), club.create(sam, sam, ada, real_dice=True)
    real.turn(1, 2, 3, 4, 5)
    change(club, "Sam", **fall)
    assert refusal(thrown.send("roll", sam, seat=0)) == FORBIDDEN
    assert refusal(thrown.send("leave", sam, seat=0)) == FORBIDDEN
    assert refusal(real.send("undo", sam)) == FORBIDDEN
    assert refusal(real.send("roll", sam, faces=[6] * 5)) == (409, "not_your_turn")
    assert thrown.send("roll", ada).status_code == 200


def test_a_former_scorekeepers_waiting_match_does_not_count(club, people):
    sam, ada, bo = people
    table = club.create(sam, ada, {"open": True})
    change(club, "Sam", role="player")
    started = table.join(bo, code=table.join_code)
    assert not started["ranked"]
    assert "stopped being a scorekeeper" in started["unranked_reason"]


@pytest.mark.parametrize(
    ("move_seconds", "waited", "ranked"),
    [
        (30, timedelta(minutes=9), True),
        (30, timedelta(days=6), False),
        (None, timedelta(days=6), True),
    ],
)
@pytest.mark.parametrize("way_in", ["invitation", "open seat", "early start"])
def test_a_clock_that_starts_long_after_someone_sat_down_ranks_nobody(
    club, people, way_in, move_seconds, waited, ranked
):
    _, ada, bo = people
    variant = VariantFactory(rules={"move_seconds": move_seconds}).slug
    seats = {"invitation": [bo], "open seat": [{"open": True}], "early start": [bo, {"open": True}]}
    table = club.create(ada, ada, *seats[way_in], variant=variant)
    if way_in == "early start":
        table.join(bo)
    Match.objects.update(created_at=timezone.now() - waited)
    if way_in == "early start":
        table.move("start", ada)
    else:
        table.join(bo, code=table.join_code)
    assert (table.match["status"], table.match["ranked"]) == ("playing", ranked)


@pytest.mark.parametrize("chosen", [{"seed": "known"}, {"rules": {"target": 1}}])
def test_the_service_itself_refuses_a_league_a_seed_or_rules(club, people, chosen):
    host, *others = (club[name].player_id for name in ("Sam", "Ada", "Bo"))
    seats = [SeatRequest(player=each) for each in others]
    with pytest.raises(Invalid, match="A league's match takes no"):
        create_match(Caller(host), MatchRequest("threes", seats, league=club.slug, **chosen))


def test_no_player_removes_a_seat_from_a_ranked_match_or_ends_it_after_its_host(club, people):
    sam, ada, bo = people
    table = club.create(ada, ada, bo, sam)
    table.join(bo)
    table.join(sam)
    assert refusal(table.send("remove", ada, seat=1)) == FORBIDDEN
    table.move("leave", ada)
    for player in people:
        assert refusal(table.send("remove", player, seat=1)) == FORBIDDEN
        assert refusal(table.send("finish", player)) == FORBIDDEN


def test_a_seat_that_a_neutral_scorekeeper_removes_loses(club, people):
    sam, ada, bo = people
    table = club.start(ada, bo)
    ended = table.move("remove", sam, seat=0)
    assert (ended["ranked"], [seat["place"] for seat in ended["seats"]]) == (True, [2, 1])
    by, member = club["Sam"].player_id, club[ended["seats"][0]["name"]].id
    assert club.logged("kind", "by_player", "member") == [("remove_seat", by, member)]


@pytest.mark.parametrize("at", ["a cup", "a friendly cup", "a ranked match"])
def test_a_seated_scorekeeper_leaves_for_nobody_else_and_gets_no_advice(club, people, at):
    sam, ada, _ = people
    if at == "a ranked match":
        table = club.create(sam, sam, ada)
    else:
        [drawn] = Night(club, "Sam Ada", format="knockout", counts=at == "a cup").start("Sam Ada")
        table = Table(sam, ok(sam.post("/matches", {"table": drawn["id"]}), 201))
    assert refusal(table.send("leave", sam, seat=1)) == FORBIDDEN
    table.move("roll", sam)
    assert refusal(sam.get(f"/matches/{table.id}/advice")) == FORBIDDEN
    assert [seat["place"] for seat in table.move("leave", sam, seat=0)["seats"]] == [2, 1]


@pytest.mark.parametrize("others", [["Bo"], ["Bo", "Cy"]])
@pytest.mark.parametrize(
    ("who", "real_dice", "removed"),
    [("Ada", False, True), ("Ada", True, False), ("Di", False, False)],
)
def test_a_neutral_scorekeepers_leave_for_someone_else_is_logged(
    club, people, others, who, real_dice, removed
):
    table = club.create(people[0], who, *others, real_dice=real_dice)
    left = table.move("leave", seat=0)["events"][0]
    assert (left["type"], left.get("removed", False)) == ("left", removed)
    line = ("remove_seat", club["Sam"].player_id, club[who].id)
    assert club.logged("kind", "by_player", "member") == [line]
    if "Cy" in others:
        table.move("leave", seat=1)
    assert verify(table.read("/export"))


def test_a_seated_scorekeeper_still_leaves_a_friendly_for_whoever_has_gone(club, people):
    sam, ada, _ = people
    assert club.create(sam, sam, ada, ranked=False).send("leave", sam, seat=1).status_code == 200


def test_a_loser_cannot_reopen_a_ranked_match(club, people):
    sam, ada, bo = people
    table = club.create(sam, ada, bo, real_dice=True)
    table.move("leave", ada)
    assert refusal(table.send("undo", ada, reopen=True)) == FORBIDDEN


@pytest.mark.parametrize("seat", [0, 1])
def test_a_scorekeeper_who_reopens_their_loss_and_lets_it_lie_still_loses(
    club, people, settings, seat
):
    sam, ada, _ = people
    table = club.create(sam, *([ada, sam] if seat else [sam, ada]), real_dice=True)
    table.move("leave", sam, seat=seat)
    table.move("undo", reopen=True)
    assert refusal(table.send("finish")) == refusal(table.send("remove", seat=0)) == FORBIDDEN
    settings.IDLE_SECONDS = 0
    end_idle_waits()
    assert table.read()["seats"][seat]["place"] == 2
    assert refusal(table.send("undo", reopen=True)) == (409, "cannot_reopen")


def test_nobody_reports_or_takes_back_their_own_dice_in_a_friendly_tournament(club, people):
    sam, ada, _ = people
    [drawn] = Night(club, "Ada Bo", rounds=1, counts=False).start("Ada Bo")
    table = Table(sam, ok(sam.post("/matches", {"table": drawn["id"], "real_dice": True}), 201))
    assert refusal(table.send("roll", ada, faces=[3] * 5)) == FORBIDDEN
    table.move("roll", sam, faces=[6, 6, 5, 5, 3])
    table.move("keep", ada, faces=[6])
    assert refusal(table.send("undo", ada)) == FORBIDDEN
    change(club, "Sam", role="player")
    assert refusal(table.send("undo", sam)) == FORBIDDEN


@pytest.mark.parametrize("last_step", ["join", "absent"])
def test_a_tables_clock_does_not_start_on_someone_who_sat_down_long_ago(club, people, last_step):
    _, ada, bo = people
    clocked, cy = VariantFactory(rules={"move_seconds": 30}).slug, club.account("Cy")
    night = Night(club, "Ada Bo Cy", rounds=1, variant=clocked)
    ask = {"table": night.start("Ada Bo Cy")[0]["id"]}
    table = Table(ada, ok(ada.post("/matches", ask), 201))
    Match.objects.update(created_at=timezone.now() - timedelta(hours=6))
    table.join(bo)
    ok(cy.post("/matches", ask) if last_step == "join" else night.absent(1, "Cy"))
    assert [seat["status"] for seat in table.read()["seats"][:2]] == ["invited", "in"]
    started = ok(ada.post("/matches", ask))
    assert (started["status"], started["ranked"]) == ("playing", True)
    table.move("leave", bo, seat=1)
    if last_step == "join":
        table.move("leave", cy, seat=2)
    assert verify(table.read("/export"))
