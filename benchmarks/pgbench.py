"""PostgreSQL running a move's own two statements, one move to each, with no Python at all."""

import itertools
import json
import re
import subprocess

from benchmarks.copying import copy_rows
from benchmarks.load import TABLES
from benchmarks.stage import Server, address, database
from config.database import programs
from games.matches.store import sql

#: A running match for each of pgbench's clients, with an id that the client can work out.
PLAN = f"""
    CREATE TEMPORARY TABLE plan AS
    SELECT md5((%s + n)::text)::uuid AS new_id, id AS old_id, position
    FROM generate_series(0, {TABLES - 1}) n,
        (SELECT * FROM games_match WHERE status = 'playing' LIMIT 1) running
"""
WRITTEN = "SELECT sum(version) FROM games_match JOIN plan ON id = new_id"
EVENTS = {
    "rolled": {"seat": 0, "roll": 9, "dice": [1, 2], "salt": None},
    "kept": {"seat": 0, "positions": [0, 2], "faces": [1, 3]},
}
_firsts = itertools.count(step=TABLES)


def bare_moves_a_second(server: Server, seconds: int) -> float:
    first = next(_firsts)
    with database(server) as connection:
        connection.execute(PLAN % first)
        matches = "plan JOIN games_match old ON old.id = old_id"
        copy_rows(connection, "games_match", matches, {"id": "new_id", "version": "0"})
        seats = "plan JOIN games_seat old ON match_id = old_id"
        copy_rows(connection, "games_seat", seats, {"match_id": "new_id"})
        [(digest, position)] = connection.execute(
            "SELECT encode(digest, 'base64'), position FROM players_token, plan LIMIT 1"
        )
        moves = "".join(script_of_a_move(first, digest, position, each) for each in EVENTS)
        script = server.folder / "moves.sql"
        script.write_text(moves)

        pgbench = programs.clients(connection.info.server_version // 10_000)[0] / "pgbench"
        options = f"--no-vacuum --protocol=prepared --client={TABLES} --time={seconds} --define=v=0"
        command = [str(pgbench), *options.split(), f"--file={script}", address(server)]
        report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        [(written,)] = connection.execute(WRITTEN)
    pairs = int(re.findall(r"actually processed: (\d+)", report)[0])
    assert written >= 2 * pairs, "pgbench's moves must really be written."
    return 2 * float(re.findall(r"tps = ([\d.]+)", report)[0])


def script_of_a_move(first: int, digest: str, position: object, kind: str) -> str:
    """PostgreSQL's format() fills in the match, the version before and the version after."""
    match, before, after = "%1$s", "%2$s", "%3$s"
    change = {"n": 0, "id": match, "old_version": before, "version": after, "position": position}
    change |= {"at": "now", "events": [{"number": after, "type": kind, "data": EVENTS[kind]}]}
    if kind == "rolled":
        change["rolls"] = [{"number": after, "round": 1, "seat": 0, "dice": [1, 2]}]

    def filled(fields: object) -> str:
        values = f"md5(({first} + :client_id::int)::text), :v::int - 1, :v::int"
        return f"format('{json.dumps([fields])}', {values})"

    read = sql.READ_WITH_TOKENS % filled({"digest": digest, "match": match})
    write = sql.statement(sql.OPTIONAL.intersection(change)) % filled(change)
    return f"\\set v :v + 1\n{read};\n{write};\n"
