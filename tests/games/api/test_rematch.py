import pytest

from tests.support.api import Table, ok, refusal


@pytest.fixture
def declined(ada, cy, di):
    """A match of three, and Ada's rematch of it, which Cy has declined."""
    table = ada.create(seats=[ada.seat, cy.seat, di.seat])
    table.join(cy)
    table.join(di)
    table.move("finish")
    rematch = Table(ada, ok(table.send("rematch"), 201))
    rematch.move("leave", cy)
    return table, rematch


def names(match):
    return [seat["name"] for seat in match["seats"]]


def test_everyone_who_asks_gets_the_one_rematch(ada, cy, di):
    table = ada.create(seats=[ada.seat, {"guest": "Bo"}, cy.seat], seed=1, rules={"target": 1})
    table.join(cy)
    assert refusal(table.send("rematch")) == (409, "not_over")
    old = table.play_out().match
    assert refusal(table.send("rematch", di)) == (403, "forbidden")

    new = ok(table.send("rematch", cy), 201)
    assert (new["host"], new["rematch_of"], new["rules"]) == (cy.id, table.id, old["rules"])
    assert [seat["player"] for seat in new["seats"]] == [seat["player"] for seat in old["seats"]]
    assert [seat["status"] for seat in new["seats"]] == ["invited", "invited", "in"]
    assert new["dice"]["source"] == "server"
    assert new["dice"]["commitment"] != old["dice"]["commitment"]

    assert ok(table.send("rematch", cy))["id"] == new["id"]
    accepted = ok(table.send("rematch", ada))
    assert (accepted["id"], accepted["status"]) == (new["id"], "playing")


def test_a_rematch_keeps_its_bots_and_its_real_dice(ada):
    for fields in ({"seats": [ada.seat, {"bot": "easy"}, {"bot": "easy"}]}, {"real_dice": True}):
        table = ada.create(**fields)
        old = table.move("finish")
        new = ok(table.send("rematch"), 201)
        assert (new["seats"], new["dice"]["source"]) == (old["seats"], old["dice"]["source"])


def test_asking_again_takes_back_a_declined_seat_but_not_one_that_was_freed(declined, cy, di):
    table, rematch = declined
    rematch.move("free", seat=2)
    assert names(ok(table.send("rematch", di))) == ["Ada", None, None]
    again = ok(table.send("rematch", cy))
    assert (again["id"], names(again)) == (rematch.id, ["Ada", "Cy", None])
    assert again["seats"][1]["status"] == "in"


def test_a_rematch_that_was_called_off_in_its_lobby_gives_way_to_another(declined, ada, cy):
    table, rematch = declined
    rematch.move("finish")
    second = ok(table.send("rematch", cy), 201)
    assert (second["rematch_of"], names(second)) == (table.id, ["Ada", "Cy", "Di"])
    assert ok(table.send("rematch", ada))["id"] == table.read("/rematch")["id"] == second["id"]


def test_whoever_sat_out_the_rematch_may_ask_for_another_once_it_is_over(declined, cy, di):
    table, rematch = declined
    rematch.join(di)
    rematch.move("start", rematch.host)
    assert ok(table.send("rematch", cy))["id"] == rematch.id
    rematch.move("finish")
    assert ok(table.send("rematch", di))["id"] == rematch.id
    assert names(ok(table.send("rematch", cy), 201)) == ["Ada", "Cy", "Di"]
