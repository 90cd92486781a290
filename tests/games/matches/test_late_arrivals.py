import pytest

from games.rules.verify import verify
from tests.games.leagues.club import Club
from tests.support.api import ok, pointers, refusal

FORBIDDEN, NO_SEAT = (403, "forbidden"), (409, "no_seat")


@pytest.fixture
def table(ada):
    return ada.create("three-man", late_arrivals=True, real_dice=True)


def told(match):
    return [(event["type"], event.get("seat")) for event in match["events"]]


def test_the_code_alone_adds_a_seat_until_the_match_ends(table, cy, di):
    joined = ok(cy.post("/matches/join", {"code": table.join_code.lower()}))
    assert (told(joined), joined["seats"][2]["name"]) == ([("arrived", 2)], "Cy")
    assert (joined["late_arrivals"], joined["state"]["drinks"]) == (True, [0, 0, 0])
    assert ok(cy.get(f"{table.path}/code"))["code"] == table.join_code
    assert refusal(table.send("join", cy, code=table.join_code)) == (409, "already_seated")
    assert refusal(table.send("join", di)) == refusal(di.get(f"{table.path}/code")) == FORBIDDEN
    table.move("finish")
    assert refusal(di.post("/matches/join", {"code": table.join_code})) == FORBIDDEN
    assert refusal(table.send("join", di, code=table.join_code)) == NO_SEAT


def test_only_three_man_has_them_and_only_if_asked(ada):
    body = {"variant": "threes", "seats": [ada.seat, {"guest": "Bo"}], "late_arrivals": True}
    assert pointers(ada.post("/matches", body)) == ["#/late_arrivals"]
    closed = ada.create("three-man")
    assert (closed.join_code, refusal(closed.send("join", guest="Cy"))) == (None, NO_SEAT)


def test_the_host_adds_guests_with_no_code_up_to_sixteen_seats(table):
    for number in range(2, 16):
        assert told(table.move("join", guest=f"Guest {number}")) == [("arrived", number)]
    table.move("leave", seat=5)
    assert refusal(table.send("join", guest="One too many")) == NO_SEAT
    assert told(table.move("join", guest="Guest 5")) == [("arrived", 5)]


def test_a_match_that_waits_only_for_an_invitation_takes_them_too(ada, cy, di):
    table = ada.create("three-man", [ada.seat, cy.seat], late_arrivals=True)
    assert told(table.join(di, code=table.join_code)) == [("joined", 2)]
    assert len(table.join(cy)["state"]["drinks"]) == 3
    table.move("finish")
    verify(table.read("/export"))
    assert ok(table.send("rematch"), 201)["late_arrivals"]


def test_a_leaver_needs_no_code_but_someone_who_was_removed_needs_the_host(table, ada, cy, di):
    table.join(cy, code=table.join_code)
    table.move("leave", cy)
    assert told(table.join(cy)) == [("arrived", 2)]
    table.move("remove", ada, seat=2)
    code = table.read("/code")["code"]
    assert refusal(table.send("join", di, code=table.join_code)) == FORBIDDEN
    for body in ({}, {"seat": 2}, {"guest": "Cy again"}):
        assert refusal(table.send("join", cy, code=code, **body)) == FORBIDDEN
    assert refusal(table.send("invite", cy, seat=2)) == FORBIDDEN
    assert refusal(table.send("invite", seat=1)) == (422, "illegal_move")
    table.move("invite", ada, seat=2)
    assert told(table.join(cy)) == [("arrived", 2)]
    table.move("remove", ada, seat=1)
    assert told(table.move("join", ada, guest="Bo")) == [("arrived", 1)]


@pytest.mark.parametrize(("name", "body"), [("join", {"guest": "Di"}), ("remove", {"seat": 2})])
def test_undo_stops_at_an_arrival_or_a_removal(table, name, body):
    table.move("join", guest="Cy")
    table.move("roll", faces=[1])
    table.move(name, **body)
    table.move("roll", faces=[2])
    table.move("undo")
    assert refusal(table.send("undo")) == (409, "wrong_move")


def test_they_verify_and_count_in_statistics(ada, cy):
    table = ada.create("three-man", late_arrivals=True, seed=4).play_out(most=9)
    table.join(cy, code=table.join_code)
    table.play_out(most=30).move("leave", cy)
    table.play_out(most=5).join(cy)
    drinks = table.play_out(most=10).move("finish")["state"]["drinks"][2]
    verify(table.read("/export"))
    stats = ok(cy.get(f"/players/{cy.id}/stats"))["three_man"]
    assert (stats["matches"], stats["drinks"]) == (1, drinks)
    assert (
        sum(f["seat"] == 2 for lap in ada.all(f"{table.path}/rounds") for f in lap["forfeits"])
        == drinks
        > 0
    )


def test_a_leagues_match_takes_only_its_members(db, cy):
    club = Club(public=True)
    ada, bo = club.account("Ada"), club.account("Bo")
    table = club.create(ada, ada, {"guest": "Di"}, variant="three-man", late_arrivals=True)
    assert refusal(table.send("join", cy, code=table.join_code)) == FORBIDDEN
    table.join(bo, code=table.join_code)
    assert club["Bo"].seats.get().number == 2
