"""A workbook's values as the text that its user sees."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta

from games.imports.sheets.cells import AS_TEXT
from games.imports.sheets.sheet import LONGEST_CELL, DateCell, Unreadable

#: Excel keeps fifteen digits of a number.
LARGEST_EXACT = 10**15
ESCAPED_SPACE = re.compile("_x000[9AD]_")


def text_of(value: object, number_format: str = "") -> str:
    if isinstance(value, date | time | timedelta):
        midnight = isinstance(value, datetime) and value.time() == time()
        return date_cell(str(value)[:10] if midnight else str(value))
    if isinstance(value, bool) or not isinstance(value, int | float):
        return ESCAPED_SPACE.sub(" ", str(value)[:LONGEST_CELL])
    if not abs(value) < LARGEST_EXACT:
        return Unreadable(f"is a number too long for the spreadsheet to keep. {AS_TEXT}")
    if value != int(value):
        return str(value)
    # The format 000 shows 7 as 007.
    zeros = number_format if re.fullmatch("0{1,20}", number_format) else ""
    return str(int(value)).zfill(len(zeros))


def date_cell(iso: str) -> DateCell:
    cell = DateCell(f"has been turned into a date or time by the spreadsheet. {AS_TEXT}")
    cell.iso = iso
    return cell


def trimmed(cells: Iterable[str]) -> list[str]:
    texts = list(cells)
    while texts and not texts[-1]:
        texts.pop()
    return texts
