"""Standings and results as CSV that a spreadsheet opens as it was meant."""

import csv
import io
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import UTC
from itertools import chain
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from msgspec import to_builtins
from msgspec.structs import asdict

from games.leagues.standings.results import Result, results_of
from games.leagues.standings.roster import Listed, roster_of
from games.leagues.standings.table import Standing
from games.models import League, Match
from games.stats.season_points import Calendar
from games.stats.totals import mean_total
from players.core.pauses import with_pauses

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
    *("dropped_points", "walkovers", "account_name"),
]
RESULTS_COLUMNS = [
    *("played_at", "season", "variant", "name", "place", "points", "mean_total"),
    *("ranked", "voided", "dice", "match_id", "player_id", "league_name"),
    *("reference", "played_at_utc", "account_name"),
]


def standings_csv(table: Iterable[Standing]) -> bytes:
    return BOM + csv_lines(chain([STANDINGS_COLUMNS], map(_standings_row, with_pauses(table))))


def results_csv(
    league: League, matches: QuerySet[Match], is_member: bool, on_read: Callable[[int], object]
) -> Iterator[bytes]:
    yield BOM + csv_lines([RESULTS_COLUMNS])
    calendar, zone, roster = Calendar.of(league), league.zone, roster_of(league, is_member)
    for batch in results_of(matches):
        rows = (_results_rows(result, calendar, zone, roster) for result in batch)
        yield csv_lines(chain.from_iterable(with_pauses(rows)))
        on_read(len(batch))


def _standings_row(row: Standing) -> list[Cell]:
    cells = asdict(row)
    cells.update(player_id=str(row.player.id), league_name=row.name, account_name=row.player.name)
    return [cells[column] for column in STANDINGS_COLUMNS]


def _results_rows(
    result: Result, calendar: Calendar, zone: ZoneInfo, roster: Mapping[UUID, Listed]
) -> Iterator[list[Cell]]:
    """A row for each seat. A match that does not count earns no points."""
    term = calendar.term_at(result.played_at)
    local_time = f"{result.played_at.astimezone(zone):%Y-%m-%d %H:%M}"
    exact_time = to_builtins(result.played_at.astimezone(UTC))
    earned = calendar.points(result.played_at, [each.place for each in result.placings])
    for placing, points in zip(result.placings, earned, strict=True):
        member = roster.get(placing.player_id)
        name = member.name if member else placing.name
        yield [
            local_time,
            term.name if term else None,
            result.variant,
            name,
            placing.place,
            round(float(points), 2) if result.ranked and not result.voided else None,
            mean_total(sum(placing.totals), placing.turns),
            result.ranked,
            result.voided,
            result.dice,
            str(result.id),
            str(placing.player_id),
            name,
            member.reference if member else None,
            exact_time,
            placing.name,
        ]
