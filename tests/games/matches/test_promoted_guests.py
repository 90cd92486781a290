from tests.players.test_guests import guest
from tests.support.api import ok, refusal


def test_a_promoted_guests_reference_starts_no_second_player(ada, cy):
    seat = {"guest": "Bo", "reference": "U01"}
    bo_id = guest(ada, **seat)["id"]
    ok(ada.post(f"/players/{bo_id}/promote"))
    refused = ada.post("/matches", {"variant": "threes", "seats": [ada.seat, seat]})
    assert refusal(refused) == (409, "guest_promoted")
    assert bo_id in refused.json()["detail"]
    assert guest(cy, **seat)["id"] != bo_id
