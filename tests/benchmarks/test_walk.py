"""That the walk knows every route, page and command."""

import json

import psycopg

from benchmarks.club import SLUG, TINY, copy_the_day, play_a_day
from benchmarks.former_release import manager_of
from benchmarks.size import SHORT
from benchmarks.stage import command, shell
from benchmarks.walk import SETTINGS, WALK


def test_the_walk_leaves_nothing_out(server):
    """The walk fails by itself, and names what it lacks."""
    command(server, "add_league", SLUG, "--public")
    play_a_day(manager_of(server), TINY)
    with psycopg.connect(server.database_url, autocommit=True) as connection:
        copy_the_day(connection, TINY)
    server.stop()
    server.settings |= SETTINGS | {SHORT: "yes"}
    costs = json.loads(shell(server, WALK).splitlines()[-1])
    _, statements, size = costs["GET /api/v1/leagues/<slug>/export"]
    assert statements > 5
    assert size > TINY.matches * 1000
