"""The rows of an Excel workbook's roster, from its header on, as its user sees them."""

import re
import warnings
from collections.abc import Iterator
from datetime import date, time, timedelta
from typing import Any

from games.leagues.imports.rosters.roster import (
    LONGEST_CELL,
    MOST_COLUMNS,
    MOST_LINES,
    BadRoster,
    Row,
    Unreadable,
    quoted,
    too_long,
)
from games.leagues.imports.sheets.cells import AS_TEXT
from games.leagues.imports.sheets.encoding import SAVE_AGAIN
from games.leagues.imports.sheets.header import find_header, no_header
from games.leagues.imports.sheets.unpacking import Metered, too_much, unpacked

MOST_SHEETS = 60
#: Excel's last row.
LAST_ROW = 2**20
#: Excel keeps fifteen digits of a number.
LARGEST_EXACT = 10**15
FORMULA = Unreadable("is a formula with no saved result. Type it in as text.")
ESCAPED_SPACE = re.compile("_x000[9AD]_")

Sheets = dict[str, list[Row]]


def rows_in_workbook(data: bytes) -> list[Row]:
    sheets = _sheets(data)
    headers = {title: header for title, rows in sheets.items() if (header := find_header(rows))}
    if not headers:
        raise no_header(row for rows in sheets.values() for row in rows)
    if len(headers) > 1:
        raise BadRoster(
            f"More than one sheet has a “name” column: {', '.join(map(quoted, headers))}. "
            "Hide or delete all but the roster."
        )
    [(title, header)] = headers.items()
    return [row for row in sheets[title] if row.line >= header.line]


def _sheets(data: bytes) -> Sheets:
    try:
        plain = unpacked(data)
        sheets = _read(plain, results=False)
        if any(cell is FORMULA for rows in sheets.values() for row in rows for cell in row.cells):
            _fill_in(sheets, _read(plain, results=True))
    except BadRoster:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file.
        raise BadRoster(f"This workbook is damaged, and cannot be read. {SAVE_AGAIN}") from error
    return sheets


def _read(plain: bytes, results: bool) -> Sheets:
    # Imported late: it takes a tenth of a second, and most processes never see a workbook.
    from openpyxl import load_workbook

    warnings.filterwarnings("ignore", module="openpyxl")
    book = load_workbook(Metered(plain), read_only=True, data_only=results, keep_links=False)
    if len(book.worksheets) > MOST_SHEETS:
        raise too_much()
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return {sheet.title: list(_rows(sheet)) for sheet in visible}


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    blank, read = None, 0
    for line, cells in enumerate(sheet.iter_rows(max_col=MOST_COLUMNS), 1):
        if line > LAST_ROW:
            raise too_much()
        # The rows that a file leaves out all come as one and the same blank row.
        if cells is blank:
            continue
        if (read := read + 1) > MOST_LINES:
            raise too_long()
        if texts := _texts(cells):
            yield Row(line, texts)
        else:
            blank = cells


def _texts(cells: tuple[Any, ...]) -> list[str]:
    texts = [_text(cell) for cell in cells]
    while texts and not texts[-1]:
        texts.pop()
    return texts


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        # A formula whose saved result is empty text, as opposed to one with none.
        return " " if cell.data_type == "str" else ""
    if cell.data_type == "f":
        return FORMULA
    if isinstance(value, date | time | timedelta):
        return Unreadable(f"has been turned into a date or time by the spreadsheet. {AS_TEXT}")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return ESCAPED_SPACE.sub(" ", str(value)[:LONGEST_CELL])
    if abs(value) >= LARGEST_EXACT:
        return Unreadable(f"is a number too long for the spreadsheet to keep. {AS_TEXT}")
    if value != int(value):
        return str(value)
    # The format 000 shows 7 as 007.
    zeros = cell.number_format if re.fullmatch("0{1,20}", cell.number_format) else ""
    return str(int(value)).zfill(len(zeros))


def _fill_in(sheets: Sheets, results: Sheets) -> None:
    for title, rows in sheets.items():
        saved = dict(results[title])
        for line, cells in rows:
            for column, result in enumerate(saved.get(line, [])):
                if cells[column] is FORMULA and result:
                    cells[column] = result
