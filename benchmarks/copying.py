"""Filling a database by copying played matches, row for row, far faster than playing them."""

from collections.abc import Mapping
from typing import Any

import psycopg

from benchmarks.stage import REVIEWS_DUE, Server, database
from tests.support.server import wait_until

Connection = psycopg.Connection[Any]
COLUMNS = "SELECT column_name FROM information_schema.columns WHERE table_name = %s"
LOCK_LEAGUE = "SELECT FROM games_league WHERE id = %s FOR NO KEY UPDATE"
TOUCH_EVERY_RESULT = """
    INSERT INTO games_leaguechange (league_id, type, at, touches_from)
    VALUES (%(league)s, 'members', now(), '1000-01-01')
"""
PLAN = """
    CREATE TEMPORARY TABLE plan AS
    SELECT n, gen_random_uuid() AS new_id, ids[n % cardinality(ids) + 1] AS old_id
    FROM (SELECT array_agg(id) AS ids FROM games_match WHERE {originals}) originals,
        generate_series(1, {count}) n
"""
SEAT_REVIEWS = """
    plan JOIN games_seat was ON was.match_id = old_id JOIN games_seatreview old ON seat_id = was.id
    JOIN games_seat new ON new.match_id = new_id AND new.number = was.number
"""


def copy_rows(connection: Connection, table: str, source: str, changes: Mapping[str, str]) -> None:
    """`source` calls the rows to copy `old`. `changes` gives SQL for the columns that differ."""
    columns = [name for (name,) in connection.execute(COLUMNS, [table])]
    columns = [name for name in columns if name != "id" or name in changes]
    values = ", ".join(changes.get(name, f'old."{name}"') for name in columns)
    names = ", ".join(f'"{name}"' for name in columns)
    connection.execute(f"INSERT INTO {table} ({names}) SELECT {values} FROM {source}")


def fill_up(
    server: Server,
    originals: str,
    count: int,
    match: Mapping[str, str],
    seat: Mapping[str, str] | None = None,
) -> None:
    """Add copies of the matches that the condition `originals` picks. Changes may use `n`."""
    with database(server) as connection:
        wait_until(lambda: connection.execute(REVIEWS_DUE).fetchone() == (0,))
        # The copies are consistent as the originals are, so no trigger need check them.
        connection.execute("SET session_replication_role = replica")
        connection.execute(PLAN.format(originals=originals, count=count))
        source = "plan JOIN games_match old ON old.id = old_id"
        at_no_table = {"table_id": "NULL", "tournament_id": "NULL"}
        copy_rows(connection, "games_match", source, {"id": "new_id", **at_no_table, **match})
        for table in ("seat", "event", "round", "roll", "matchreview"):
            rows = f"SELECT * FROM games_{table} WHERE match_id = old_id OFFSET 0"
            changes = {"match_id": "new_id", **((seat or {}) if table == "seat" else {})}
            copy_rows(connection, f"games_{table}", f"plan, LATERAL ({rows}) old", changes)
        copy_rows(connection, "games_seatreview", SEAT_REVIEWS, {"seat_id": "new.id"})
        connection.execute("VACUUM ANALYZE")
        connection.execute("CHECKPOINT")
    forget_standings(server)


def forget_standings(server: Server) -> None:
    """Every league's, in every worker, as a correction of its first result would."""
    with database(server) as connection:
        for (league,) in connection.execute("SELECT id FROM games_league").fetchall():
            with connection.transaction():
                connection.execute(LOCK_LEAGUE, [league])
                connection.execute(TOUCH_EVERY_RESULT, {"league": league})
