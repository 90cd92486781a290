import pytest

from games.rules.verify import verify
from tests.games.leagues.club import Club
from tests.games.tournaments.night import Night
from tests.support.api import Table, ok, pointers, refusal

FORBIDDEN = (403, "forbidden")
SEATED = ["Di", "Ada", "Cy", "Bo"]


class Drawn:
    """A night of one round at one table, whose players have accounts."""

    def __init__(self, **settings):
        self.club = Club()
        self.players = [self.club.account(name) for name in SEATED]
        self.night = Night(self.club, " ".join(SEATED), rounds=1, **settings)
        self.id = self.night.start(" ".join(SEATED))[0]["id"]

    def ask(self, by, status=200, **body):
        return Table(by, ok(by.post("/matches", {"table": self.id, **body}), status))


@pytest.fixture
def drawn(db):
    return Drawn()


def names(match):
    return [seat["name"] for seat in match["seats"]]


@pytest.mark.parametrize("counts", [True, False])
def test_it_keeps_the_draws_order_and_no_player_is_in_charge(db, counts):
    drawn = Drawn(counts=counts)
    host, *others = drawn.players
    table = drawn.ask(host, 201)
    assert (table.join_code, table.read("/code")["code"]) == (None, None)
    assert (table.match["table"], table.match["tournament"]) == (drawn.id, drawn.night.id)
    for name, body in (("start", {}), ("free", {"seat": 1}), ("finish", {})):
        assert refusal(table.send(name, **body)) == FORBIDDEN
    started = [drawn.ask(each) for each in others][-1].match
    assert [event["type"] for event in started["events"]] == ["joined", "started", "round_started"]
    assert (names(started), started["ranked"]) == (SEATED, counts)
    assert drawn.ask(host).match["events"] == []
    assert refusal(table.send("remove", seat=1)) == refusal(table.send("finish")) == FORBIDDEN
    table.move("leave", host)
    assert refusal(table.send("finish", others[0])) == FORBIDDEN
    table.move("remove", drawn.night.boss, seat=1)
    table.move("finish", drawn.night.boss)
    changes = [c for c in host.all(f"{drawn.club.path}/changes") if c["match"] == table.id]
    assert [(c["type"], c["tournament"]) for c in changes] == [("tournament", drawn.night.id)] * 3
    assert ok(table.send("rematch"), 201)["table"] is None
    assert drawn.ask(host, 201).id != table.id


def test_only_real_dice_goes_with_a_table(drawn):
    asked = drawn.players[0].post("/matches", {"table": drawn.id, "seed": 1})
    assert pointers(asked) == ["#/seed"]
    assert pointers(drawn.players[0].post("/matches", {})) == ["#/variant", "#/seats"]


def test_standing_up_keeps_the_seat_and_a_no_show_holds_nobody_up(drawn):
    di, ada, cy, bo = drawn.players
    table = drawn.ask(di, 201)
    drawn.ask(cy)
    assert table.move("leave", cy)["seats"][2]["status"] == "invited"
    assert refusal(table.send("leave", bo)) == (409, "wrong_move")
    ok(drawn.night.absent(1, "Ada"))
    assert refusal(table.send("join", ada)) == (409, "no_seat")
    drawn.ask(cy)
    assert table.read("?narrate=true")["prompt"] == "The match is waiting for Bo to sit down."
    bo.request("DELETE", "/players/me")
    assert (names(table.read()), table.read()["status"]) == (["Di", "Cy"], "playing")
    table.move("leave", cy)
    verify(table.read("/export"))


def test_with_one_player_left_it_is_abandoned(drawn):
    table = drawn.ask(drawn.players[0], 201)
    ok(drawn.night.absent(1, "Ada", "Bo", "Cy"))
    assert table.read()["status"] == "abandoned"
    verify(table.read("/export"))


def test_reopening_its_last_match_reopens_the_tournament(drawn):
    table = drawn.ask(drawn.night.boss, 201, real_dice=True)
    for seat in (3, 2, 1):
        table.move("leave", seat=seat)
    assert drawn.night.read()["status"] == "finished"
    table.move("undo", reopen=True)
    assert drawn.night.read()["status"] == "running"
    table.move("leave", seat=0)
    assert (drawn.night.read()["status"], drawn.night.column("rank")["Ada"]) == ("finished", 1)
