"""The statements of a whole request that writes to a league, sign-in and commit included."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.leagues.members.claims import issue_claim_code
from games.models import Match
from tests.games.admin.staff import organiser_of
from tests.support.factories import OLGA, PlayerFactory, client_of


def statements(send, *args):
    with CaptureQueriesContext(connection) as queries:
        assert send(*args).status_code in (200, 201, 302)
    return len(queries)


@pytest.mark.parametrize("names", ["AB", "ABCDEFGH"])
def test_each_way_of_changing_results_takes_few_however_large_the_table(club, names):
    club.season()
    boss, organiser = club.account("Boss", manages=True), organiser_of(club.league)
    for name in [*names, *"VWXY"]:
        club.result(name, "Z")
    home, member = f"/admin/games/league/{club.league.id}", "/admin/games/membership"
    form = {"day": "2024-03-05", "variant": "threes", "form_key": "a" * 32, "reason": "A slip"}
    body = {"results": []}
    for place, name in enumerate(names, 1):
        form |= {f"member_{place}": club[name].id, f"place_{place}": place}
        body["results"].append({"player": str(club[name].player_id), "place": place})
    organiser.post(f"{home}/result/", form | {"form_key": "b" * 32})

    def last():
        return Match.objects.latest("finished_at").id

    def claim(client, name):
        code = issue_claim_code(club[name], OLGA)
        return statements(client.post, f"{club.path}/join", {"code": code})

    counts = {
        "result": statements(organiser.post, f"{home}/result/", form),
        "amendment": statements(organiser.post, f"{home}/amend/{last()}/", form),
        "merge": statements(
            organiser.post, f"{member}/{club['V'].id}/merge/", {"into": club["W"].id}
        ),
        "result by API": statements(
            boss.post, f"{club.path}/results", body | {"variant": "threes"}
        ),
        "amendment by API": statements(
            boss.post, f"/matches/{last()}/amend", body | {"reason": "A slip"}
        ),
        "claim": claim(client_of(PlayerFactory()), "X"),
        "claim that merges": claim(club.account("Joined"), "Y"),
    }
    most = {"result": 30, "amendment": 38, "merge": 44, "claim": 36}
    assert {name: count for name, count in counts.items() if count > most[name.split()[0]]} == {}
