from games.rules.verify import verify
from tests.support.api import ok, refusal

OPEN = {"open": True}


def statuses(match):
    return [seat["status"] for seat in match["seats"]]


def test_the_match_starts_when_the_last_invitation_is_taken(ada, cy, di):
    table = ada.create(seats=[cy.seat, di.seat])
    assert table.join(di)["status"] == "waiting"
    match = table.join(cy)
    assert [event["type"] for event in match["events"]] == ["joined", "started", "round_started"]
    assert refusal(table.send("join", cy)) == (409, "already_seated")


def test_an_open_seat_needs_the_code_which_only_the_host_gets(ada, cy):
    table = ada.create(seats=[ada.seat, OPEN])
    assert table.read("/code")["join_code"] == table.join_code
    assert refusal(cy.get(f"{table.path}/code")) == (403, "forbidden")
    assert table.join_code.encode() not in cy.get(f"{table.path}/export").content
    assert refusal(table.send("join", cy)) == (403, "forbidden")
    assert refusal(table.send("join", cy, code="WRONG")) == (403, "forbidden")
    assert table.join(cy, code=table.join_code)["status"] == "playing"


def test_the_code_alone_is_enough_however_it_is_typed(ada, cy, di):
    table = ada.create(seats=[ada.seat, OPEN])
    typed = {"code": f"{table.join_code[:3]}-{table.join_code[3:]} ".lower()}
    assert ok(cy.post("/matches/join", typed))["id"] == table.id
    assert refusal(di.post("/matches/join", typed)) == (403, "forbidden")
    assert refusal(di.post("/matches/join", {"code": "-"})) == (403, "forbidden")


def test_a_joiner_picks_a_seat_and_brings_a_guest_but_never_sits_twice(ada, cy):
    table = ada.create(seats=[OPEN, OPEN, OPEN])
    code = table.join_code
    assert statuses(table.join(cy, code=code, seat=2)) == ["open", "open", "in"]
    assert refusal(table.send("join", cy, code=code)) == (409, "already_seated")
    assert refusal(table.send("join", cy)) == (409, "already_seated")
    assert refusal(table.send("join", cy, code=code, guest="Bo", seat=2)) == (409, "no_seat")
    assert cy.all("/players/me/guests") == []
    assert table.join(cy, code=code, guest="Bo")["seats"][0]["player"]["name"] == "Bo"


def test_leaving_a_waiting_match_opens_the_seat(ada, cy, di):
    table = ada.create(seats=[ada.seat, cy.seat])
    declined = table.move("leave", cy)
    assert (statuses(declined), declined["seats"][1]["player"]) == (["in", "open"], None)
    assert table.read()["seats"] == declined["seats"]
    assert cy.all("/matches") == []
    table.join(di, code=table.join_code)
    verify(table.play_out().read("/export"))


def test_a_listed_match_is_shown_while_it_has_an_open_seat_and_needs_no_code(anyone, ada, cy):
    ada.create(seats=[ada.seat, OPEN])
    listed = ada.create(seats=[ada.seat, OPEN], listed=True)
    assert [match["id"] for match in anyone.all("/matches/open")] == [listed.id]
    assert anyone.all("/matches/open?game=three_man") == []
    listed.join(cy)
    assert anyone.all("/matches/open") == []


def test_the_host_starts_with_the_seats_taken_so_far(ada, cy, di):
    table = ada.create(seats=[OPEN, ada.seat, di.seat, cy.seat])
    assert refusal(table.send("start")) == (409, "wrong_move")
    table.join(cy)
    assert refusal(table.send("start", cy)) == (403, "forbidden")
    match = table.move("start", ada)
    assert [(s["seat"], s["player"]["id"]) for s in match["seats"]] == [(0, ada.id), (1, cy.id)]
    assert match["events"][0]["seats"] == [1, 3]
    assert table.read()["seats"] == match["seats"]
    assert refusal(table.send("start")) == (409, "not_waiting")
    verify(table.play_out().read("/export"))


def test_the_host_frees_a_seat(ada, cy):
    table = ada.create(seats=[ada.seat, cy.seat, OPEN])
    table.join(cy)
    assert refusal(table.send("free", cy, seat=0)) == (403, "forbidden")
    assert refusal(table.send("free", seat=2)) == (422, "illegal_move")
    assert statuses(table.move("free", seat=1)) == ["in", "open", "open"]
    assert refusal(table.send("leave", cy)) == (403, "forbidden")
