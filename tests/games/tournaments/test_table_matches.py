"""A table that is played on phones, or with real dice."""

from games.leagues.access import OPERATOR
from games.leagues.corrections import abandon
from games.models import League, Match
from tests.games.tournaments.night import Night
from tests.support.api import Table, ok, refusal
from tests.support.factories import VariantFactory


def start(client, table, **more):
    return client.post("/matches", {"table": table["id"], **more})


def test_one_player_starts_it_and_the_same_call_seats_the_others(club):
    ada, bo, _, other = (club.account(name) for name in ("Ada", "Bo", "Cy", "Other"))
    night = Night(club, "Ada Bo Cy")
    (table,) = night.start("Cy Bo Ada")
    assert refusal(start(other, table))[0] == refusal(start(ada, table, real_dice=True))[0] == 403
    match = ok(start(ada, table), 201)
    assert [seat["status"] for seat in match["seats"]] == ["invited", "invited", "in"]
    assert ok(start(bo, table))["id"] == ok(start(bo, table))["id"] == match["id"]
    assert (
        refusal(start(night.boss, table))
        == refusal(night.send_result(table))
        == (409, "table_taken")
    )
    assert ok(night.absent(1, "Cy"))["tables"][0]["status"] == "playing"
    playing = ok(start(ada, table))
    assert night.names(seat["player"]["id"] for seat in playing["seats"]) == ["Bo", "Ada"]
    ok(bo.post(f"/matches/{match['id']}/leave"))
    assert night.column("points") == {"Ada": 3, "Bo": 1, "Cy": 0}


def test_an_abandoned_match_leaves_its_table_and_an_ending_calls_off_one_that_waits(club):
    ada = club.account("Ada")
    night = Night(club, "Ada Bo")
    (table,) = night.start()
    abandon(Match.objects.get(id=ok(start(night.boss, table), 201)["id"]), OPERATOR)
    second = ok(start(ada, table), 201)
    League.objects.update(scorekeepers_only=True)
    assert refusal(start(ada, night.start()[0]))[0] == 403
    ok(night.post("cancel"))
    assert ok(ada.get(f"/matches/{second['id']}"))["status"] == "abandoned"


def test_undo_reopens_a_tournament_unless_a_later_round_depends_on_the_match(club):
    quick = VariantFactory(league=club.league, rules={"target": 1})
    night = Night(club, "A B", format="swiss", rounds=2, variant=quick.slug)

    def with_real_dice():
        match = Table(night.boss, ok(start(night.boss, night.start()[0], real_dice=True), 201))
        match.turn(3, 3, 3, 3, 1), match.turn(6, 6, 6, 5, 5)
        return match

    first, last = with_real_dice(), with_real_dice()
    assert night.read()["status"] == "finished"
    assert refusal(first.send("undo", reopen=True)) == (409, "round_depends")
    last.move("undo", reopen=True)
    assert (night.read()["status"], night.read()["winners"]) == ("running", [])
