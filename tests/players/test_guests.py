from tests.support.api import Client, ok, pointers, refusal


def guest(host, **seat):
    return host.create(seats=[host.seat, seat]).match["seats"][1]["player"]


def test_the_same_name_under_the_same_host_is_the_same_guest(ada, cy):
    assert guest(ada, guest="Zoë") == guest(ada, guest="  ZOE\u0308 ")
    assert guest(ada, guest="Zoë")["id"] != guest(cy, guest="Zoë")["id"]


def test_with_a_reference_the_name_may_change_or_repeat(ada):
    first = guest(ada, guest="Sam", reference="1")
    assert guest(ada, guest="Sam", reference="2")["id"] != first["id"]
    assert guest(ada, guest="Samuel", reference="1") == {**first, "name": "Samuel"}
    listed = [(each["name"], each["reference"]) for each in ada.all("/players/me/guests")]
    assert listed == [("Samuel", "1"), ("Sam", "2")]


def test_a_renamed_guest_is_found_under_the_new_name(ada):
    bo = guest(ada, guest="Bo")
    ok(ada.request("PATCH", f"/players/{bo['id']}", {"name": "Bob"}))
    assert guest(ada, guest="bob")["id"] == bo["id"]
    assert guest(ada, guest="Bo")["id"] != bo["id"]


def test_a_guest_cannot_take_another_guests_name(ada):
    bo, _ = guest(ada, guest="Bo"), guest(ada, guest="Eve")
    assert pointers(ada.request("PATCH", f"/players/{bo['id']}", {"name": "EVE"})) == ["#/name"]


def test_a_promoted_guest_keeps_its_history_and_leaves_its_host(ada):
    ada.create(rules={"target": 1}).play_out()
    running = ada.create()
    bo_id = running.match["seats"][1]["player"]["id"]
    promoted = ok(ada.post(f"/players/{bo_id}/promote"))
    bo = Client(promoted["token"], bo_id)
    assert promoted["kind"] == "account"
    assert ok(bo.get("/players/me/stats"))["threes"]["matches"] == 1
    assert ada.all("/players/me/guests") == []
    assert refusal(running.send("leave", seat=1)) == (403, "forbidden")
    assert running.move("leave", bo)["status"] == "finished"


def test_only_its_host_promotes_a_guest_and_only_once(ada, cy):
    path = f"/players/{guest(ada, guest='Bo')['id']}/promote"
    assert refusal(cy.post(path)) == (403, "forbidden")
    ok(ada.post(path))
    assert refusal(ada.post(path)) == (403, "forbidden")


def test_invisible_marks_do_not_make_a_second_guest(ada):
    first, second = (
        ada.create(seats=[ada.seat, {"guest": name}]).match["seats"][1]["player"]["id"]
        for name in ("O'Neil", "\u200fo\u2019n\u200beil")
    )
    assert first == second
    assert len(ok(ada.get("/players/me/guests"))["results"]) == 1
