from concurrent.futures import ThreadPoolExecutor

import pytest

from games.models import Seat
from games.models.match import OPEN
from tests.games.leagues.club import Club
from tests.support.api import sign_up


@pytest.mark.parametrize("way", ["a scorekeeper's match", "an invitation", "their own join"])
def test_an_erased_player_is_left_in_no_match(orm_server, way):
    club = Club()
    sam = club.account("Sam", role="scorekeeper", server=orm_server)
    host = sign_up("Host", orm_server)
    for attempt in range(8):
        ada = club.account(f"Ada {attempt}", server=orm_server)
        if way == "a scorekeeper's match":
            body = {"variant": "threes", "seats": [ada.seat, sam.seat], "league": club.slug}
            seating = (sam.post, "/matches", body)
        elif way == "an invitation":
            seating = (host.post, "/matches", {"variant": "threes", "seats": [ada.seat, host.seat]})
        else:
            table = host.create(seats=[host.seat, {"open": True}], listed=True)
            seating = (ada.post, f"{table.path}/join")
        with ThreadPoolExecutor() as pool:
            erased, seated = (
                pool.submit(ada.request, "DELETE", "/players/me"),
                pool.submit(*seating),
            )
        assert erased.result().status_code == 204
        assert seated.result().status_code in (200, 201, 401, 422)
        there = Seat.objects.filter(player=ada.id, status__in=["in", "invited"])
        assert not there.filter(match__status__in=OPEN)
