"""Standings and results as CSV that a spreadsheet opens as it was meant."""

import csv
import unicodedata
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from itertools import chain
from types import NoneType, SimpleNamespace
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from msgspec import to_builtins
from msgspec.structs import asdict

from games.leagues.standings.results import Result, results_of
from games.leagues.standings.roster import Listed, roster_of
from games.leagues.standings.table import Standing
from games.models import League, Match
from games.stats.batches import batched
from games.stats.season_points import Calendar
from games.stats.totals import mean_total
from players import models
from players.api.shapes import Player
from players.core.pauses import with_pauses

#: A column holds one kind, or numbers of both kinds, and any None. A time is in UTC.
Cell = str | int | float | UUID | datetime | tuple[int, ...] | None
YES_OR_NO: dict[Cell, str] = {True: "yes", False: "no"}


def heading(columns: Sequence[str]) -> bytes:
    """With a byte-order mark, without which Excel reads UTF-8 as a local code page."""
    return BOM_UTF8 + csv_lines([columns])


def csv_lines(rows: Iterable[Sequence[Cell]]) -> bytes:
    # The writer would search its line ending for each character of each cell, which is most of
    # its time. It need not, since all text is quoted.
    lines: list[str] = []
    sink = SimpleNamespace(write=lines.append)
    writer = csv.writer(sink, quoting=csv.QUOTE_NONNUMERIC, lineterminator="")
    for batch in batched(rows, 200):
        writer.writerows(zip(*map(_cells_of, zip(*batch, strict=True)), strict=True))
    return "\r\n".join([*lines, ""]).encode()


def _cells_of(column: Sequence[Cell]) -> Iterable[Cell]:
    kinds = set(map(type, column)) - {NoneType}
    if kinds <= {int, float}:
        return column
    if kinds == {bool}:
        return map(YES_OR_NO.get, column)
    return to_builtins(column) if kinds <= {UUID, datetime} else map(_text, column)


@lru_cache(maxsize=4096)
def _text(cell: str | tuple[int, ...] | None) -> str:
    """An apostrophe keeps text that looks like a formula from being run as one."""
    text = " ".join(map(str, cell)) if isinstance(cell, tuple) else cell or ""
    is_formula = unicodedata.normalize("NFKC", text).lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula else text


STANDINGS_COLUMNS = [
    *("rank", "name", "reference", "matches", "wins", "points", "rating", "mean_total"),
    *("qualified", "tie_break", "accuracy", "luck", "luck_points", "player_id", "league_name"),
    *("dropped_points", "walkovers", "account_name"),
]
RESULTS_COLUMNS = [
    *("played_at", "season", "variant", "name", "place", "points", "mean_total"),
    *("ranked", "voided", "dice", "match_id", "player_id", "league_name"),
    *("turns", "reference", "played_at_utc", "account_name"),
]


def standings_csv(table: Iterable[Standing]) -> bytes:
    return heading(STANDINGS_COLUMNS) + csv_lines(map(_standings_row, with_pauses(table)))


def results_csv(
    league: League, matches: QuerySet[Match], is_member: bool, on_read: Callable[[int], object]
) -> Iterator[bytes]:
    yield heading(RESULTS_COLUMNS)
    calendar, zone, people = Calendar.of(league), league.zone, {**roster_of(league, is_member)}
    for batch in results_of(matches):
        seated = {placing.player_id for result in batch for placing in result.placings}
        if others := seated - people.keys():
            people.update(_not_on_the_roster(others))
        rows = (_results_rows(result, calendar, zone, people) for result in batch)
        yield csv_lines(chain.from_iterable(with_pauses(rows)))
        on_read(len(batch))


def _standings_row(row: Standing) -> list[Cell]:
    cells = asdict(row)
    cells.update(player_id=row.player.id, league_name=row.name, account_name=row.player.name)
    return [cells[column] for column in STANDINGS_COLUMNS]


def _not_on_the_roster(ids: set[UUID]) -> dict[UUID, Listed]:
    """Such as a guest in a friendly. They go by their account's name."""
    players = map(Player.of, models.Player.objects.filter(id__in=ids))
    return {player.id: Listed(player, player.name, player.name) for player in players}


def _results_rows(
    result: Result, calendar: Calendar, zone: ZoneInfo, people: Mapping[UUID, Listed]
) -> Iterator[list[Cell]]:
    """A row for each seat. A match that does not count earns no points."""
    term = calendar.term_at(result.played_at)
    local_time = result.played_at.astimezone(zone).isoformat(" ")[: len("2024-03-05 20:00")]
    played_at = result.played_at.astimezone(UTC)
    earned = calendar.points(result.played_at, [each.place for each in result.placings])
    for placing, points in zip(result.placings, earned, strict=True):
        member = people[placing.player_id]
        yield [
            local_time,
            term.name if term else None,
            result.variant,
            member.name,
            placing.place,
            points if result.ranked and not result.voided else None,
            mean_total(placing.total, placing.turns),
            result.ranked,
            result.voided,
            result.dice,
            result.id,
            member.player.id,
            member.name,
            placing.turns or None,
            member.reference,
            played_at,
            member.player.name,
        ]
