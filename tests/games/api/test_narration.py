import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Event, Match, Membership
from players.models import StoredAnswer
from tests.games.leagues.club import Club
from tests.support.api import ok, pointers, refusal

TOLD = "?narrate=true"


def texts(events):
    return [event["text"] for event in events]


@pytest.fixture
def table(ada, cy):
    table = ada.create(seats=[ada.seat, cy.seat], real_dice=True, rules={"target": 1})
    table.join(cy)
    return table


def test_a_move_a_match_a_list_and_the_log_are_told_only_when_asked(table, ada, cy):
    rolled = table.move(f"roll{TOLD}", faces=[3, 3, 1, 2, 6])
    assert texts(rolled["events"]) == ["Ada rolls 3, 3, 1, 2 and 6."]
    assert rolled["prompt"] == table.read(TOLD)["prompt"] == "Ada is to keep at least one die."
    assert ada.all(f"/matches{TOLD}")[0]["prompt"] == rolled["prompt"]
    plain = table.move("keep?narrate=false", faces=[3, 3, 1, 2, 6])
    assert "prompt" not in plain.keys() | table.read()
    assert not any("text" in event for event in plain["events"] + table.events())
    table.turn(3, 3, 3, 3, 1)
    assert texts(ada.all(f"{table.path}/events{TOLD}&after=9&limit=2")) == [
        "Cy totals 1.",
        "Cy earns a mark.",
        "Cy wins the match.",
    ]
    assert table.read(TOLD)["prompt"] == "Cy won the match."


def test_a_forfeit_has_the_tables_own_name_and_a_member_the_leagues(db):
    club = Club()
    ada = club.account("Ada")
    Membership.objects.update(roster_name="Dr Lovelace")
    table = club.create(ada, ada, {"guest": "Bo"}, variant="three-man-dry", real_dice=True)
    table.move("roll", faces=[3])
    assert texts(table.move(f"roll{TOLD}", faces=[1, 2])["events"]) == [
        "Bo rolls 1 and 2.",
        "Dr Lovelace takes one point as Three Man.",
    ]


@pytest.mark.parametrize("limit", [1, 3, 50])
def test_nobody_is_named_for_what_another_did_in_a_seat_before_the_start(ada, cy, di, limit):
    table = ada.create(seats=[{"open": True}, {"open": True}, ada.seat, {"open": True}])
    assert table.read(TOLD)["prompt"] == "The match is waiting for 3 more players to sit down."
    table.join(cy, code=table.join_code, seat=1)
    assert texts(table.move(f"leave{TOLD}", cy)["events"]) == ["Somebody gives up a seat."]
    joined = table.move(f"join{TOLD}", di, code=table.join_code, seat=1)
    assert texts(joined["events"]) == ["Di sits down."]
    table.move("join", guest="Bo", seat=3)
    table.move("start")
    table.move("leave", ada, seat=1)
    assert texts(ada.all(f"{table.path}/events{TOLD}&limit={limit}")) == [
        *("The match is set up.", "Somebody sits down.", "Somebody gives up a seat."),
        *("Di sits down.", "Bo sits down.", "The match begins.", "Round 1 begins.", "Ada leaves."),
    ]


def test_no_sentence_is_stored_so_a_repeat_is_told_afresh_and_loses_an_erased_name(table, ada, cy):
    table.move("roll", faces=[1] * 5)

    def keep(query):
        return ok(
            ada.post(f"{table.path}/keep{query}", {"faces": [1] * 5}, {"Idempotency-Key": "k"})
        )

    first = keep(TOLD)
    assert (first["prompt"], keep(TOLD)) == ("Cy is to roll 5 dice.", first)
    assert "prompt" not in keep("")
    assert b"totals 5" not in bytes(StoredAnswer.objects.get().body)
    assert not any("text" in event.data for event in Event.objects.all())
    cy.request("DELETE", "/players/me")
    assert keep(TOLD)["prompt"] == "Erased player is to roll 5 dice."


def test_a_narrated_match_has_an_etag_of_its_own_that_moves_accept(table, ada):
    plain, told = (ada.get(table.path + query).headers["ETag"] for query in ("", TOLD))
    assert ada.get(table.path + TOLD, {"If-None-Match": told}).status_code == 304
    assert ada.get(table.path + TOLD, {"If-None-Match": plain}).status_code == 200
    assert ada.get(table.path, {"If-None-Match": told}).status_code == 200
    moved = table.send(f"roll{TOLD}", headers={"If-Match": told}, faces=[1] * 5)
    assert moved.headers["ETag"] == ada.get(table.path + TOLD).headers["ETag"]


def test_a_narrated_move_takes_no_more_statements(table):
    counts = []
    for name, query in (("roll", ""), ("keep", TOLD)):
        with CaptureQueriesContext(connection) as statements:
            table.move(name + query, faces=[1] * 5)
        counts.append(len(statements))
    assert counts[0] == counts[1]


def test_a_refusal_names_players_and_a_bad_flag_moves_nothing(table, cy, di):
    early = table.send(f"roll{TOLD}", cy, faces=[1] * 5)
    assert refusal(early) == (409, "not_your_turn")
    assert early.json()["detail"] == "Ada is to roll; you play for Cy."
    assert table.send(f"keep{TOLD}", faces=[1]).json()["detail"] == "Ada is to roll, not to keep."
    assert "token" not in table.send(f"leave{TOLD}", di).json()["detail"]
    unknown = cy.post(f"/matches{TOLD}", {"variant": "none", "seats": [cy.seat, di.seat]})
    assert unknown.json()["detail"] == "variant: No such variant."
    assert pointers(table.send("roll?narrate=maybe", faces=[1] * 5)) == ["#/narrate"]
    assert table.read()["version"] == table.match["version"]


def test_a_refusal_tells_an_outsider_no_name(db, cy):
    club = Club(public=False)
    table = club.start(club.account("Ada"), club.account("Bo"))
    assert refusal(table.send(f"roll{TOLD}", cy)) == (404, "not_found")


def test_a_client_can_ask_whether_a_match_would_count_and_nothing_is_made(db):
    club = Club()
    ada, bo = club.account("Ada"), club.account("Bo")
    body = {"variant": "threes", "league": club.slug, "seats": [ada.seat, bo.seat]}
    assert ok(ada.post("/matches/check", body)) == {"ranked": True, "unranked_reason": None}
    with_a_guest = ok(ada.post("/matches/check", {**body, "seats": [ada.seat, {"guest": "Di"}]}))
    assert with_a_guest["unranked_reason"] == "A match with a guest in it is not ranked."
    assert not Match.objects.exists()


def test_a_match_shows_its_rematch_as_it_stands(table, cy):
    table.move("finish")
    assert refusal(cy.get(f"{table.path}/rematch")) == (404, "not_found")
    again = ok(table.send("rematch", cy), 201)
    ok(cy.post(f"/matches/{again['id']}/finish"))
    assert table.read("/rematch")["status"] == "abandoned"
