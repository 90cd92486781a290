"""The ceiling: PostgreSQL running a move's own two statements, with no Python at all."""

import itertools
import re
import subprocess

from benchmarks.copying import copy_rows
from benchmarks.load import TABLES
from benchmarks.stage import Server, address, database
from config.database import programs
from games.play.store import sql

#: A running match for each of pgbench's clients, with an id that the client can work out.
PLAN = f"""
    CREATE TEMPORARY TABLE plan AS
    SELECT md5((%s + n)::text)::uuid AS new_id, id AS old_id, position
    FROM generate_series(0, {TABLES - 1}) n,
        (SELECT * FROM games_match WHERE status = 'playing' LIMIT 1) running
"""
WRITTEN = "SELECT sum(version) FROM games_match JOIN plan ON id = new_id"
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
            "SELECT encode(digest, 'hex'), position::text FROM players_token, plan LIMIT 1"
        )
        rolled = '"type": "rolled", "data": {"seat": 0, "roll": 9, "dice": [1, 2], "salt": null}'
        kept = '"type": "kept", "data": {"seat": 0, "positions": [0, 2], "faces": [1, 3]}'
        moves = "".join(script_of_a_move(first, digest, position, each) for each in (rolled, kept))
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


def script_of_a_move(first: int, digest: str, position: str, event: str) -> str:
    match_id = f"md5(({first} + :client_id::int)::text)::uuid"
    values = {
        "id": match_id,
        "old_version": ":v::int - 1",
        "version": ":v::int",
        "position": f"'{position}'",
        "deadline": "NULL",
        "keeps_deadline": "false",
        "at": "now()",
        "events": f"""('[{{"number": ' || :v::text || ', {event}}}]')""",
        "rolls": """('[{"number": ' || :v::text || ', "round": 1, "seat": 0, "dice": [1, 2]}]')""",
    }
    write = sql.statement(("events", "rolls") if "rolled" in event else ("events",), False) % values
    read = sql.WITHOUT_A_KEY % (f"'\\x{digest}'", match_id)
    return f"\\set v :v + 1\n{read};\n{write};\n"
