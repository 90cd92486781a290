"""A league of many nights, on any release: one day is played through the API, and then copied."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import cycle
from typing import Any, NamedTuple

from django.utils.timezone import now

from benchmarks.copying import Connection, copy_rows
from benchmarks.load import choose
from tests.support.api import Client, Table, ok

SLUG, SEASON = "club", "so-far"
LEAGUE = f"/leagues/{SLUG}"


class Shape(NamedTuple):
    members: int
    matches: int
    nights: int
    entrants: int = 20
    rounds: int = 4
    #: Of each night, the rounds that are played roll by roll. The others come from paper.
    rolled_rounds: int = 1


SMALL, LARGE = Shape(60, 1000, 30), Shape(600, 10_000, 300)
TINY = Shape(12, 10, 2, entrants=4, rounds=2, rolled_rounds=0)
#: The seats and the dice of the matches outside the nights, in turn.
OTHERS = [(2, "real"), (3, "paper"), (3, "server"), (2, "server"), (4, "server"), (3, "server")]


def play_a_day(manager: Client, shape: Shape) -> None:
    """In an empty public league, which gets its members and a season that covers every night."""
    added = (
        manager.post(f"{LEAGUE}/members", {"name": f"Member {n}"}) for n in range(shape.members)
    )
    players = [ok(each, 201)["player"]["id"] for each in added][: shape.entrants]
    days = (now().date() + timedelta(days) for days in (-shape.nights - 1, 30))
    season = dict(zip(("starts_on", "ends_on"), map(str, days), strict=True))
    ok(manager.post(f"{LEAGUE}/seasons", {"slug": SEASON, "name": "So far", **season}), 201)
    night = new_night(manager, players, shape.rounds)
    for number in range(1, shape.rounds + 1):
        ok(manager.post(f"{night}/rounds"), 201)
        for table in ok(manager.post(f"{night}/rounds/{number}/start"))["tables"]:
            if number <= shape.rolled_rounds:
                _play(Table(manager, ok(manager.post("/matches", {"table": table["id"]}), 201)))
            else:
                report(manager, table["players"], table=table["id"])
    others = -(-shape.matches // shape.nights) - len(manager.all(f"{LEAGUE}/matches"))
    seated = cycle(players)
    for _, (seats, dice) in zip(range(others), cycle(OTHERS)):
        at_the_table = [next(seated) for _ in range(seats)]
        if dice == "paper":
            report(manager, at_the_table)
        else:
            asked = {"league": SLUG, "real_dice": dice == "real"}
            _play(manager.create("threes", [{"player": id} for id in at_the_table], **asked))


def new_night(manager: Client, players: Sequence[str], rounds: int) -> str:
    """Its path."""
    mixer = {"name": "Tuesday", "variant": "threes", "format": "mixer", "table_size": 4}
    night = ok(manager.post(f"{LEAGUE}/tournaments", mixer | {"rounds": rounds}), 201)
    ok(manager.post(f"/tournaments/{night['id']}/entrants", {"players": players}))
    return f"/tournaments/{night['id']}"


def placed(players: Sequence[str]) -> list[dict[str, Any]]:
    return [{"player": id, "place": n, "total": 3 * n} for n, id in enumerate(players, 1)]


def report(manager: Client, players: Sequence[str], **more: str) -> str:
    """The path of the match, in which they placed in this order."""
    result = {"variant": "threes", "results": placed(players), **more}
    return f"/matches/{ok(manager.post(f'{LEAGUE}/results', result), 201)['id']}"


def _play(table: Table) -> None:
    """As the load plays. With real dice, the first throw is a slip that is taken back."""
    is_real, faces = (
        table.match["dice"]["source"] == "real",
        cycle([3, 5, 1, 3, 6, 4, 2, 3, 1, 6, 3]),
    )
    if is_real:
        table.move("roll", faces=[6] * table.match["awaiting"][0]["dice"])
        table.move("undo")
    while awaiting := table.match["awaiting"]:
        if "keep" in awaiting[0]["actions"]:
            table.move("keep", positions=choose(table.match["state"]["rolled"]))
        elif is_real:
            table.move("roll", faces=[next(faces) for _ in range(awaiting[0]["dice"])])
        else:
            table.move("roll")
    table.read("/review")


#: Copy `n` is `n` days earlier, and each of the first day's players has a stand-in.
STAND_INS = """
    CREATE TEMPORARY TABLE stand_ins AS
    WITH members AS (
        SELECT id, player_id, row_number() OVER (ORDER BY id) - 1 AS k
        FROM games_membership WHERE NOT manages
    )
    SELECT n, was.id AS stands_for, new.id AS new_member, new.player_id AS new_player
    FROM generate_series(1, {nights} - 1) n, members was, members new
    WHERE was.k < {entrants}
        AND new.k = (was.k * (1 + n % ({members} / {entrants})) + n * 7919) % {members}
"""
#: Every table of every night, and then as many other matches as make up the number.
PLAN = """
    CREATE TEMPORARY TABLE plan AS
    SELECT n, id AS old_id FROM generate_series(1, {nights} - 1) n, games_match
    ORDER BY table_id IS NULL, n LIMIT {matches} - (SELECT count(*) FROM games_match)
"""
#: Between the ids of a row and of its copy, which is more than a day's rows.
STRIDE = 100_000


def copy_the_day(connection: Connection, shape: Shape) -> None:
    # The copies are consistent as the originals are, so no trigger need check them.
    connection.execute("SET session_replication_role = replica")
    for statement in (STAND_INS, PLAN):
        connection.execute(statement.format(**shape._asdict()))
    for table, source, changes in _copies(f"generate_series(1, {shape.nights - 1}) n"):
        copy_rows(connection, f"games_{table}", source.format(f"games_{table} old"), changes)
    for table in ("games_entrant", "games_tournamentround", "games_seat"):
        sequence = f"pg_get_serial_sequence('{table}', 'id')"
        connection.execute(f"SELECT setval({sequence}, max(id)) FROM {table}")
    connection.execute("VACUUM ANALYZE")


def _copies(days: str) -> list[tuple[str, str, dict[str, str]]]:
    """Each table, the rows of it to copy, and SQL for the columns that differ."""
    uuids, numbers = _each("md5(n || old.{}::text)::uuid"), _each(f"old.{{}} + n * {STRIDE}")
    arrays = _each(f"ARRAY(SELECT id + n * {STRIDE} FROM unnest(old.{{}}) id)")
    times = _each("old.{} - n * interval '1 day'")
    dated = times("created_at started_at finished_at played_at moved_at at touches_from")
    stand_in = {"membership_id": "new_member", "player_id": "new_player"}
    with_stand_in = "JOIN stand_ins USING (n) WHERE stands_for = old.membership_id"
    nightly, of_match = f"{days} CROSS JOIN {{}}", "plan JOIN {} ON old.match_id = old_id"
    in_order, child = f"{of_match} ORDER BY n DESC, old_id, old.number", uuids("match_id") | dated
    next_number = "(SELECT max(number) FROM games_leaguechange) + row_number() OVER ()"
    return [
        ("tournament", nightly, uuids("id") | dated),
        (
            "entrant",
            f"{nightly} {with_stand_in}",
            numbers("id") | uuids("tournament_id") | stand_in,
        ),
        ("tournamentround", nightly, numbers("id") | uuids("tournament_id") | arrays("bye_ids")),
        ("table", nightly, uuids("id") | numbers("round_id") | arrays("entrant_ids")),
        ("match", "plan JOIN {} ON old.id = old_id", uuids("id tournament_id table_id") | dated),
        ("seat", f"{of_match} {with_stand_in}", numbers("id") | child | stand_in),
        *((table, in_order, child) for table in ("event", "round", "roll")),
        ("matchreview", of_match, child),
        (
            "seatreview",
            "plan JOIN games_seat s ON match_id = old_id JOIN {} ON seat_id = s.id",
            numbers("seat_id"),
        ),
        (
            "leaguechange",
            f"{of_match} WHERE type = 'result'",
            child | uuids("tournament") | {"number": next_number},
        ),
    ]


def _each(sql: str) -> Any:
    return lambda columns: {column: sql.format(column) for column in columns.split()}
