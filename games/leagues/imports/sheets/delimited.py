"""The rows of a CSV file, from its header on. The header says what separates the columns."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress

from games.leagues.imports.rosters.roster import (
    MOST_COLUMNS,
    MOST_LINES,
    BadRoster,
    Row,
    Unreadable,
    too_long,
)
from games.leagues.imports.sheets.header import columns_of, find_header, merit, no_header

SEPARATORS = ",;\t|"
SEP_LINE = re.compile(r'"?sep=([^\w\s"]|\t)', re.IGNORECASE)
IN_QUOTES = re.compile(r'"((?:[^"]|"")*+)"')
ROLE_AFTER_A_NAME = re.compile(r"[,;\t|] *\"?(player|scorekeeper)\"?([,;\t|]|$)", re.IGNORECASE)
SPLIT_NAME = Unreadable(
    "seems to have a comma in it, which splits the row into too many columns. "
    "Put the name in double quotes, or give every column a heading."
)


def rows_in_text(text: str) -> list[Row]:
    text = io.StringIO(text, newline=None).read() + "\n"
    # A spreadsheet may save a great many empty rows at the end.
    lines = text[: text.index("\n", len(text.rstrip("\n ,;\t")))].split("\n", MOST_LINES)
    if len(lines) > MOST_LINES:
        raise too_long()
    stated = SEP_LINE.match(lines[0])
    headers = {
        separator: header
        for separator in (stated[1] if stated else "") + SEPARATORS
        if (header := find_header(_as_far_as_they_go(lines, separator)))
    }
    if not headers:
        raise no_header(Row(number, [line]) for number, line in enumerate(lines, 1))
    separator = max(headers, key=lambda separator: merit(headers[separator]))
    header = headers[separator]
    if _is_lone_column(header, separator, lines[header.line :]):
        below = enumerate(lines[header.line :], header.line + 1)
        return [header, *(Row(number, [_lone_name(line)]) for number, line in below)]
    rows = list(_split(lines, separator, header.line, strict=True))[1:]
    if separator == ",":
        _mark_split_names(header, rows)
    return [header, *rows]


def _as_far_as_they_go(lines: list[str], separator: str) -> Iterator[Row]:
    with suppress(BadRoster):
        yield from _split(lines, separator, 1, strict=False)


def _split(lines: list[str], separator: str, first: int, strict: bool) -> Iterator[Row]:
    """Strictly, a quote that is never closed is a fault, and does not swallow the rows below."""
    padding = re.compile(f'" +(?={re.escape(separator)}|$)')
    unpadded = (padding.sub('"', line) + "\n" for line in lines[first - 1 :])
    reader = csv.reader(unpadded, delimiter=separator, skipinitialspace=True, strict=strict)
    line = first
    try:
        for cells in reader:
            yield Row(line, cells[:MOST_COLUMNS])
            line = first + reader.line_num
    except csv.Error as error:
        cause = (
            "a cell runs on for too long. Look for a double quote that is never closed."
            if "limit" in str(error)
            else 'a double quote (") opens a cell, but none ends it. Remove it, or close it.'
        )
        raise BadRoster(f"Line {line}: {cause}") from None


def _is_lone_column(header: Row, separator: str, below: list[str]) -> bool:
    """A spreadsheet that has split “Smith, John” in two saves the header as “name,”."""
    if any(header.cells[1:]):
        return False
    return len(header.cells) == 1 or (
        separator == "," and not any(re.search(r",[^\s,]", line) for line in below)
    )


def _lone_name(line: str) -> str:
    """With one column, a comma is part of the name."""
    line = line.strip().rstrip(",;\t ")
    if in_quotes := IN_QUOTES.fullmatch(line):
        return in_quotes[1].replace('""', '"')
    if "\t" in line or ROLE_AFTER_A_NAME.search(line) or re.search('",|";|,"|;"', line):
        return Unreadable("is followed by another column. Give every column a heading.")
    if line.startswith('"') and line.count('"') % 2:
        return Unreadable('begins with a double quote (") that is never closed. Remove it.')
    return line


def _mark_split_names(header: Row, rows: list[Row]) -> None:
    """A row that is wider than the header has had its cells pushed out of their columns."""
    column, width = columns_of(header)["name"], len(header.cells)
    # Some programs end every row but the header with a comma.
    filled = [len(row.cells) for row in rows if any(row.cells)]
    usual = max(width, min(filled, default=0))
    for row in rows:
        if any(cell.strip() for cell in row.cells[width:]) or (
            len(row.cells) > usual and row.cells[width - 1].strip()
        ):
            row.cells[column] = SPLIT_NAME
