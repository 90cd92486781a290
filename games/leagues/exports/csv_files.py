"""Standings and results as CSV that a spreadsheet opens as it was meant."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from uuid import UUID
from zoneinfo import ZoneInfo

from msgspec.structs import asdict

from games.leagues.standings.results import Result
from games.leagues.standings.roster import Listed
from games.leagues.standings.table import Standing
from games.stats.season_points import Calendar

#: Without it, Excel reads UTF-8 as a local code page.
BOM = b"\xef\xbb\xbf"
Cell = str | int | float | None


def csv_lines(rows: Iterable[Iterable[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_safe, row) for row in rows)
    return text.getvalue().encode()


def _safe(cell: Cell) -> Cell:
    """An apostrophe keeps text that looks like a formula from being run as one."""
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if not isinstance(cell, str):
        return cell
    is_formula = unicodedata.normalize("NFKC", cell).lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


STANDINGS_COLUMNS = [
    *("rank", "name", "reference", "matches", "wins", "points", "rating", "mean_total"),
    *("qualified", "tie_break", "accuracy", "luck", "luck_points", "player_id", "league_name"),
]
RESULTS_COLUMNS = [
    *("played_at", "season", "variant", "name", "place", "points", "mean_total"),
    *("ranked", "voided", "dice", "match_id", "player_id", "league_name"),
]


def standings_row(row: Standing) -> list[Cell]:
    names = {"name": row.player.name, "league_name": row.name}
    cells = asdict(row) | names | {"player_id": str(row.player.id)}
    return [cells[column] for column in STANDINGS_COLUMNS]


def results_rows(
    result: Result, calendar: Calendar, zone: ZoneInfo, roster: Mapping[UUID, Listed]
) -> Iterator[list[Cell]]:
    """One for each seat. A match that does not count earns no points."""
    term = calendar.term_at(result.played_at)
    earned = calendar.points(result.played_at, [each.place for each in result.placings])
    for placing, points in zip(result.placings, earned, strict=True):
        member = roster.get(placing.player_id)
        yield [
            f"{result.played_at.astimezone(zone):%Y-%m-%d %H:%M}",
            term.name if term else None,
            result.variant,
            placing.name,
            placing.place,
            round(float(points), 2) if result.ranked and not result.voided else None,
            round(sum(placing.totals) / placing.turns, 2) if placing.turns else None,
            result.ranked,
            result.voided,
            result.dice,
            str(result.id),
            str(placing.player_id),
            member.name if member else placing.name,
        ]
