"""The sheets of an .xlsx file. openpyxl reads it in pieces, and knows formats and formulas."""

import warnings
from collections.abc import Iterator
from typing import Any

from games.imports.sheets.sheet import MOST_COLUMNS, Limits, Row, TooLarge, Unreadable
from games.imports.sheets.unpacking import MOST_SHEETS, Metered, too_much
from games.imports.sheets.workbook_cells import text_of, trimmed
from players.core.pauses import with_pauses

#: Excel's last row.
LAST_ROW = 2**20
FORMULA = Unreadable("is a formula with no saved result. Type it in as text.")

Sheets = dict[str, list[Row]]


def sheets_in_xlsx(plain: bytes, limits: Limits) -> Sheets:
    sheets = _read(plain, limits, results=False)
    if any(cell is FORMULA for rows in sheets.values() for row in rows for cell in row.cells):
        _fill_in(sheets, _read(plain, limits, results=True))
    return sheets


def _read(plain: bytes, limits: Limits, results: bool) -> Sheets:
    # Imported late: it takes a tenth of a second, and most processes never see a workbook.
    from openpyxl import load_workbook

    warnings.filterwarnings("ignore", module="openpyxl")
    file = Metered(plain, limits)
    book = load_workbook(file, read_only=True, data_only=results, keep_links=False)
    if len(book.worksheets) > MOST_SHEETS:
        raise too_much()
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return {sheet.title: list(_rows(sheet, limits)) for sheet in visible}


def _rows(sheet: Any, limits: Limits) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    blank, read = None, 0
    for line, cells in with_pauses(enumerate(sheet.iter_rows(max_col=MOST_COLUMNS), 1)):
        if line > LAST_ROW:
            raise too_much()
        # The rows that a file leaves out all come as one and the same blank row.
        if cells is blank:
            continue
        if (read := read + 1) > limits.lines:
            raise TooLarge(limits.too_long)
        if texts := trimmed(map(_text, cells)):
            yield Row(line, texts)
        else:
            blank = cells


def _text(cell: Any) -> str:
    if cell.value is None:
        # A formula whose saved result is empty text, as opposed to one with none.
        return " " if cell.data_type == "str" else ""
    if cell.data_type == "f":
        return FORMULA
    return text_of(cell.value, cell.number_format if cell.data_type == "n" else "")


def _fill_in(sheets: Sheets, results: Sheets) -> None:
    for title, rows in sheets.items():
        saved = dict(results[title])
        for line, cells in rows:
            for column, result in enumerate(saved.get(line, [])):
                if cells[column] is FORMULA and result:
                    cells[column] = result
