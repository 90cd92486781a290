"""That the walk knows every route, page and command."""

import psycopg

from benchmarks.club import SLUG, TINY, copy_the_day, play_a_day
from benchmarks.former_release import manager_of
from benchmarks.size import SHORT
from benchmarks.stage import command
from benchmarks.walk import walk_on


def test_the_walk_leaves_nothing_out(server):
    """The walk fails by itself, and names what it lacks."""
    command(server, "add_league", SLUG, "--public")
    play_a_day(manager_of(server), TINY)
    with psycopg.connect(server.database_url, autocommit=True) as connection:
        copy_the_day(connection, TINY)
    server.stop()
    server.settings[SHORT] = "yes"
    costs = walk_on(server)
    _, statements, size = costs["GET /api/v1/leagues/<slug>/export"]
    assert statements > 5
    assert size > TINY.matches * 1000
