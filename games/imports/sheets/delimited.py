"""The rows of a CSV file. Its header, if it has one, says what separates the columns."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from games.imports.sheets.header import DEEPEST_HEADER, find_header, rank
from games.imports.sheets.sheet import (
    MOST_COLUMNS,
    BadSheet,
    Limits,
    Merit,
    Row,
    Sheet,
    TooLarge,
    Unreadable,
)
from players.core.pauses import with_pauses

SEPARATORS = ",;\t|"
SEP_LINE = re.compile(r'"?sep=([^\w\s"]|\t)', re.IGNORECASE)
IN_QUOTES = re.compile(r'"((?:[^"]|"")*+)"')
ANOTHER_COLUMN = Unreadable("is followed by another column. Give every column a heading.")
SPLIT_NAME = Unreadable(
    "seems to have a comma in it, which splits the row into too many columns. "
    "Put the name in double quotes, or give every column a heading."
)
#: A comma with anything but the rest of a name after it.
SEPARATING_COMMA = re.compile(r",[^\s,]|,.*[\d@]|\d,")


def sheet_in_text(text: str, merit: Merit, limits: Limits) -> Sheet:
    text = io.StringIO(text, newline=None).read() + "\n"
    # A spreadsheet may save a great many empty rows at the end.
    lines = text[: text.index("\n", len(text.rstrip("\n ,;\t")))].split("\n", limits.lines)
    if len(lines) > limits.lines:
        raise TooLarge(limits.too_long)
    separators = SEPARATORS
    if stated := SEP_LINE.match(lines[0]):
        separators, lines[0] = stated[1] + separators, ""
    headers = {
        separator: header
        for separator in separators
        if (header := find_header(_as_far_as_they_go(lines, separator), merit))
    }
    if not headers:
        return Sheet(None, _without_header(lines, separators))
    separator = max(headers, key=lambda separator: rank(headers[separator], merit))
    header = headers[separator]
    if _is_lone_column(header, separator, lines[header.line :]):
        return Sheet(header, _lone_column(lines, header.line + 1))
    rows = list(_split(lines, separator, header.line, strict=True))[1:]
    return Sheet(header, rows, _overfull(header, rows) if separator == "," else frozenset())


def _without_header(lines: list[str], separators: str) -> list[Row]:
    """Its separator is the one that splits most of its lines."""
    split: Counter[str] = Counter()
    top = list(islice(filter(str.strip, lines), DEEPEST_HEADER))
    for separator in dict.fromkeys(separators):
        if separator != "," or any(SEPARATING_COMMA.search(line, 0, 500) for line in top):
            split[separator] = sum(len(row.cells) > 1 for row in _as_far_as_they_go(top, separator))
    # A comma is the likeliest to be part of a cell, so it loses a tie.
    separator = max(split, key=lambda separator: (split[separator], separator != ","))
    if split[separator] * 2 < len(top):
        return _lone_column(lines, 1)
    return list(_split(lines, separator, 1, strict=True))


def _as_far_as_they_go(lines: list[str], separator: str) -> Iterator[Row]:
    with suppress(BadSheet):
        yield from _split(lines, separator, 1, strict=False)


def _split(lines: list[str], separator: str, first: int, strict: bool) -> Iterator[Row]:
    """Strictly, a quote that is never closed is a fault, and does not swallow the rows below."""
    padding = re.compile(f'" +(?={re.escape(separator)}|$)')
    unpadded = (padding.sub('"', line) + "\n" for line in lines[first - 1 :])
    reader = csv.reader(unpadded, delimiter=separator, skipinitialspace=True, strict=strict)
    line = first
    try:
        for cells in with_pauses(reader):
            yield Row(line, cells[:MOST_COLUMNS])
            line = first + reader.line_num
    except csv.Error as error:
        cause = (
            "a cell runs on for too long. Look for a double quote that is never closed."
            if "limit" in str(error)
            else 'a double quote (") opens a cell, but none ends it. Remove it, or close it.'
        )
        raise BadSheet(f"Line {line}: {cause}") from None


def _is_lone_column(header: Row, separator: str, below: list[str]) -> bool:
    """A spreadsheet that has split “Smith, John” in two saves the header as “name,”."""
    if any(header.cells[1:]):
        return False
    return len(header.cells) == 1 or (
        separator == "," and not any(re.search(r",[^\s,]", line) for line in below)
    )


def _lone_column(lines: list[str], first: int) -> list[Row]:
    return [Row(at, [_lone_cell(line)]) for at, line in enumerate(lines[first - 1 :], first)]


def _lone_cell(line: str) -> str:
    """With one column, a comma is part of the cell."""
    line = line.strip().rstrip(",;\t ")
    if in_quotes := IN_QUOTES.fullmatch(line):
        return in_quotes[1].replace('""', '"')
    if "\t" in line or re.search('",|";|,"|;"', line):
        return ANOTHER_COLUMN
    if line.startswith('"') and line.count('"') % 2:
        return Unreadable('begins with a double quote (") that is never closed. Remove it.')
    return line


def _overfull(header: Row, rows: list[Row]) -> frozenset[int]:
    width = len(header.cells)
    # Some programs end every row but the header with a comma.
    filled = [len(row.cells) for row in rows if any(row.cells)]
    usual = max(width, min(filled, default=0))
    return frozenset(
        row.line
        for row in rows
        if any(cell.strip() for cell in row.cells[width:])
        or (len(row.cells) > usual and row.cells[width - 1].strip())
    )
