"""What the two shapes of file share: which rows hold results, and when and how each was played."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from games.imports.results.columns import Columns
from games.imports.results.dates import Dates
from games.imports.results.tables import When
from games.imports.sheets.cells import first_filled, is_blank, is_total, keyword, text_in
from games.imports.sheets.sheet import BadCell, Row, Sheet, on_lines, quoted
from players.core.pauses import with_pauses

YES = {"yes", "y", "true", "1", "x", "ja", "oui", "si", "wahr", "vrai"}
NO = {"no", "n", "false", "0", "nein", "non", "falsch", "faux"}
#: What a sheet may write once for several rows, as in merged cells.
CARRIED_DOWN = ("date", "round", "table", "match")


class Terms(NamedTuple):
    """What all the rows of one match agree on."""

    when: When
    variant: str
    ranked: bool
    voided: bool


def result_rows(sheet: Sheet, columns: Columns, notes: list[str]) -> list[Row]:
    rows, passed_over = [], []
    people = columns.names or columns.places
    outcome = [*people, *(columns.at.get(each) for each in ("place", "score", "points"))]
    date = columns.at["date"]
    for row in with_pauses(sheet.rows):
        is_empty = is_blank("".join(row.at(at) for at in outcome))
        # With a date and a place, “Total” is somebody's name.
        is_placed = row.at(date).strip() and columns.cell(row, "place").strip()
        is_a_sum = is_total(row.at(date)) or (
            not is_placed and (is_total(first_filled(row)) or is_total(row.at(people[0])))
        )
        if is_empty or is_a_sum:
            passed_over += [] if is_blank("".join(row.cells)) else [row.line]
            # A date on a line of its own heads the rows below it.
            rows += [Row(0, row.cells)] if is_empty and not is_a_sum else []
        elif row.at(date).strip().casefold() != columns.header.at(date).strip().casefold():
            rows.append(row)
    if passed_over:
        notes.append(f"Passed over, as holding no result: {on_lines(passed_over)}.")
    for meaning in CARRIED_DOWN:
        if meaning in columns.at and _is_written_once(rows, columns.at[meaning]):
            rows = list(_carried_down(rows, columns.at[meaning]))
            notes.append(f"A row with no {meaning} takes that of the row above.")
    return [row for row in rows if row.line]


def terms_of(row: Row, columns: Columns, dates: Dates) -> Terms:
    variant = columns.cell(row, "variant")
    return Terms(
        dates.when(columns.cell(row, "date"), columns.cell(row, "time")),
        variant and text_in(variant, "variant"),
        _yes_or_no(columns.cell(row, "ranked"), "ranked", usually=True),
        _yes_or_no(columns.cell(row, "voided"), "voided", usually=False),
    )


def _is_written_once(rows: list[Row], column: int) -> bool:
    """Where a sheet repeats a value from row to row, an empty cell is a slip and not a ditto."""
    cells = [getattr(row.at(column), "iso", row.at(column).strip()) for row in rows]
    has_gaps = any(row.line and not cell for row, cell in zip(rows, cells, strict=True))
    repeats = any(a and a == b for a, b in pairwise(cells))
    return has_gaps and not repeats and cells.count("") * 4 > len(cells) and any(cells)


def _carried_down(rows: list[Row], column: int) -> Iterator[Row]:
    above = ""
    for row in rows:
        above = row.at(column) if row.at(column).strip() else above
        cells = [*row.cells, *[""] * (column + 1 - len(row.cells))]
        cells[column] = above
        yield Row(row.line, cells)


def _yes_or_no(cell: str, heading: str, usually: bool) -> bool:
    if not cell or not (
        word := cell if cell in YES or cell in NO else keyword(text_in(cell, heading))
    ):
        return usually
    if word not in YES | NO:
        raise BadCell(f"{quoted(cell)} under “{heading}” is neither “yes” nor “no”.")
    return word in YES
