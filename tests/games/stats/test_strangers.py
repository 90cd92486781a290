"""What anybody's statistics show a stranger, and what they cost."""

import threading

from games.models import Seat
from tests.support.api import ok


def threes(client, player_id):
    return ok(client.get(f"/players/{player_id}/stats"))["threes"]


def opponents(client, player_id):
    return sorted(each["player"]["name"] for each in threes(client, player_id)["opponents"])


def test_a_bots_list_nobody_and_cover_only_its_latest_matches(anyone, ada, monkeypatch):
    monkeypatch.setattr("games.stats.players.A_BOTS_LATEST", 2)
    seats = [ada.seat, {"guest": "Bo"}, {"bot": "easy"}]
    tables = [ada.create(seats=seats, rules={"target": 1}).play_out() for _ in range(3)]
    bot = Seat.objects.get(match=tables[0].id, player__kind="bot").player_id
    for reader in (anyone, ada):
        assert (threes(reader, bot)["matches"], opponents(reader, bot)) == (2, [])
    assert threes(anyone, ada.id)["matches"] == 3


def test_another_accounts_guest_is_named_only_to_those_who_were_there(anyone, ada, cy, di):
    table = ada.create(seats=[ada.seat, {"guest": "Bo"}, cy.seat], rules={"target": 1})
    table.join(cy)
    table.play_out()
    bo = Seat.objects.get(match=table.id, player__name="Bo").player_id
    assert opponents(anyone, cy.id) == opponents(di, cy.id) == ["Ada"]
    assert opponents(cy, cy.id) == opponents(ada, cy.id) == ["Ada", "Bo"]
    assert opponents(anyone, bo) == ["Ada", "Cy"]


def test_a_worker_adds_up_only_a_few_at_once(anyone, ada, monkeypatch):
    turn = threading.BoundedSemaphore()
    monkeypatch.setattr("games.stats.players._adding_up", turn)
    monkeypatch.setattr("games.stats.players.LONGEST_WAIT", 0.01)
    with turn:
        assert anyone.get(f"/players/{ada.id}/stats").status_code == 503
    assert threes(anyone, ada.id)["matches"] == threes(anyone, ada.id)["wins"] == 0
