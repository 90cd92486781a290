"""Real PgBouncer in transaction mode, through which LISTEN succeeds and hears nothing."""

from tests.config.database.test_behind_a_pooler import pooler  # noqa: F401
from tests.support.api import sign_up
from tests.support.server import wait_until
from tests.support.streams import Reader, events_in

SCRAPER = "a token for the scraper of these tests"


def test_the_server_says_that_it_hears_nothing_and_streams_go_on(pooler, postgres, start_server):  # noqa: F811
    server = start_server(
        DATABASE_URL=f"{postgres.new_database()}?port=6432",
        TREY_PREPARED_STATEMENTS="false",
        TREY_METRICS_TOKEN=SCRAPER,
        DJANGO_SETTINGS_MODULE="tests.games.live.hasty_settings",
    )
    wait_until(lambda: "trey_deaf_listeners 1.0" in server.get("/metrics", token=SCRAPER).text)
    assert "Set TREY_LISTEN_URL" in server.log
    table = sign_up(server=server).create()
    with Reader(server, f"{table.path}/stream?after=0") as reader:
        version = table.play_out(most=4).match["version"]
        assert events_in(reader.up_to(version)) == table.events()
