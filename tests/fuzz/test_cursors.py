"""A cursor is the client's to spoil. Whatever it holds gives a page or a 422 that names it."""

import base64
import json
from random import Random
from urllib.parse import parse_qs, quote, urlsplit

from tests.fuzz.contract import operations
from tests.fuzz.effort import EFFORT, SEED
from tests.fuzz.mutations import with_a_value_changed, with_bytes_changed
from tests.fuzz.scene import Scene
from tests.support.api import ok, pointers
from tests.support.factories import LeagueFactory


def spoiled(cursor, rng):
    keys = base64.urlsafe_b64decode(cursor + "==")
    match rng.randrange(4):
        case 0:
            return quote(with_bytes_changed(cursor.encode(), rng))
        case 1:
            keys = with_bytes_changed(keys, rng)
        case _:
            keys = json.dumps(with_a_value_changed(json.loads(keys), rng)[0]).encode()
    return base64.urlsafe_b64encode(keys).decode()


def test_a_spoiled_cursor_gives_a_page_or_is_named(db):
    scene, rng, statuses = Scene(), Random(SEED), []
    scene.table.play_out()
    LeagueFactory(public=True)
    scene.tournament_under_way()
    scene.report_of_a_win_by(scene.members[1])
    scene.add_a_webhook()
    scene.made(f"/players/me/webhooks/{scene.webhook}/test", 202)
    for _ in range(2):
        scene.ada.create(seats=[{"open": True}] * 2, listed=True, league="club")
    for operation in operations():
        if "cursor" in operation.parameters("query"):
            path = f"{scene.path_of(operation)}?limit=1"
            (cursor,) = parse_qs(urlsplit(ok(scene.ada.get(path))["next"]).query)["cursor"]
            for _ in range(15 * EFFORT):
                response = scene.ada.get(f"{path}&cursor={spoiled(cursor, rng)}")
                statuses.append(response.status_code)
                assert response.status_code == 200 or pointers(response) == ["#/cursor"]
    assert set(statuses) == {200, 422}
    print(f"{len(statuses)} cursors, of which {statuses.count(422)} were refused")
