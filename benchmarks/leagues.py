"""Leagues to measure: the demo grown by copying, and others imported from a sheet of results."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from benchmarks.client import Client
from benchmarks.copying import fill_up
from benchmarks.stage import Server, command, database, shell

STANDINGS = "/leagues/demo/standings"
SCOREKEEPERS_TOKEN = """
from games.models import Membership
from players.tokens import issue_token
print(issue_token(Membership.objects.get(reference="demo-scorekeeper").player_id)[1])
"""
NEW_LEAGUES = """
from games.models import League
for slug in {slugs!r}:
    League.objects.create(slug=slug, name=slug, public=True)
"""


@dataclass(frozen=True)
class Demo:
    server: Server
    token: str

    async def scorekeeper(self) -> "Scorekeeper":
        client = (await Client.to(self.server.port)).holding(self.token)
        return Scorekeeper(client, (await client.get(STANDINGS))["results"][:2])


@dataclass(frozen=True)
class Scorekeeper:
    client: Client
    rows: list[Any]

    async def enter_a_result(self) -> None:
        places = enumerate(self.rows, 1)
        results = [{"player": row["player"]["id"], "place": place} for place, row in places]
        await self.client.post("/leagues/demo/results", {"variant": "threes", "results": results})


def grow_the_demo(server: Server, size: int) -> Demo:
    """To that many matches, each played roll by roll and reviewed."""
    command(server, "demo")
    with database(server) as connection:
        [(already,)] = connection.execute("SELECT count(*) FROM games_match")
    fill_up(server, "ranked", size - already, {"played_at": "old.played_at - n * interval '1 ms'"})
    return Demo(server, shell(server, SCOREKEEPERS_TOKEN))


def add_leagues(server: Server, slugs: Sequence[str]) -> None:
    shell(server, NEW_LEAGUES.format(slugs=list(slugs)))


def import_results(server: Server, slug: str, tables: Iterable[Sequence[str]]) -> float:
    """The seconds that `trey results` takes. Each table lists its names, the winner first."""
    lines = ["date,table,name,place"]
    for number, names in enumerate(tables):
        day = date(2020, 1, 1) + timedelta(days=number // 20)
        lines += [f"{day},{number},{name},{place}" for place, name in enumerate(names, 1)]
    sheet = server.folder / f"{slug}.csv"
    sheet.write_text("\n".join(lines))
    started = time.perf_counter()
    said = command(server, "results", slug, sheet)
    seconds = time.perf_counter() - started
    assert f"{number + 1} matches added" in said.replace(",", ""), said
    return seconds


def played_once_each(members: int) -> list[tuple[str, str]]:
    """Half of them end level with one another, and so do the other half."""
    return [(f"Member {n}", f"Member {n + 1}") for n in range(0, members, 2)]
