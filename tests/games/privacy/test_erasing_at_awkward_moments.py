import pytest

from games.privacy.erasure import ERASED, erase
from players.accounts import rename
from players.core.caller import Caller
from players.core.problems import Forbidden
from players.models import Player
from tests.games.leagues.club import Club
from tests.support.api import ok, refusal
from tests.support.factories import client_of


def test_an_account_that_lost_a_private_league_is_erased_with_its_guest_still_seated(cy):
    club = Club()
    lost_phone = club.account("Ada")
    table = club.create(lost_phone, {"guest": "Gus"}, lost_phone)
    ok(club.claim(cy, "Ada"))
    assert lost_phone.request("DELETE", "/players/me").status_code == 204
    assert [seat["status"] for seat in ok(cy.get(table.path))["seats"]] == ["left", "in"]


def test_undo_does_not_seat_an_erased_player_again(ada, cy):
    table = ada.create(seats=[ada.seat, {"guest": "Bo"}, cy.seat], real_dice=True)
    table.join(cy)
    cy.request("DELETE", "/players/me")
    assert refusal(table.send("undo")) == (409, "wrong_move")
    table.move("roll", faces=[1, 2, 3, 4, 5])
    assert table.move("undo")["seats"][2]["status"] == "left"


def test_requests_that_were_under_way_bring_back_no_name_and_no_token(ada):
    as_read_before = Player.objects.get(id=ada.id)
    erase(as_read_before.id)
    with pytest.raises(Forbidden):
        rename(Caller(as_read_before.id), as_read_before, "Ada L")
    assert Player.objects.get(id=ada.id).name == ERASED
    assert refusal(client_of(as_read_before).get("/players/me")) == (401, "unauthenticated")
