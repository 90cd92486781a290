"""A script: a workbook on standard input, and a line of JSON out for each visible sheet.

calamine lays out every cell between the first and the last, and cannot be interrupted. A file of
a few hundred bytes can ask it for gigabytes, so it runs here, where memory and time are capped.
Past any cap the process ends by a signal. It imports nothing of Trey's, so that it starts at once.
"""

import io
import json
import os
import re
import resource
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

MOST_MEMORY, MOST_PARTS, MOST_SHEETS = 512 << 20, 1000, 60
#: Excel keeps fifteen digits of a number.
LARGEST_EXACT = 10**15

# calamine tells none of the following, so they are looked up in the file itself.
XLSX_HIDDEN = re.compile(rb'row (?=[^>]*hidden="[1t])[^>]*?\br="(\d+)"')
XLSX_ERROR = re.compile(rb'c r="([A-Z]+)(\d+)"[^>]* t="e"')
XLSX_NO_RESULT = re.compile(
    rb'<c r="([A-Z]+)(\d+)"(?![^>]* t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
ODS_TAG = re.compile(rb"<table:(?:covered-)?table-(row|cell)(?![\w-])([^>]*)")
ODS_REPEATED = re.compile(rb'-repeated="(\d+)"')
XLS_SHEET = b"\x09\x08\x10\x00\x00\x06\x10\x00"
XLS_ROW = re.compile(rb"\x08\x02\x10\x00(..).{10}(.)", re.DOTALL)
XLS_ERROR = re.compile(
    rb"(?:\x05\x02\x08\x00(?=.{7}\x01)|\x06\x00..(?=.{6}\x02\x00.\x00{3}\xff\xff))(..)(.)\x00",
    re.DOTALL,
)
#: A line, a column, and what is so of that cell, or of that line if it is "hidden".
Mark = tuple[int, int, str]


def main(seconds: int, size: int, elements: int, columns: int, longest: int) -> None:
    caps = {resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: seconds, resource.RLIMIT_AS: MOST_MEMORY}
    for kind, cap in caps.items():
        # macOS has no cap on memory, and the server may be under a lower one already.
        with suppress(ValueError, OSError):
            resource.setrlimit(kind, (cap, cap))
    os.nice(10)
    try:
        data = sys.stdin.buffer.read()
        parts = _unpacked(data, size, elements) if data.startswith(b"PK") else {}
        for sheet in _sheets(data, parts, columns, longest):
            line = json.dumps(sheet, ensure_ascii=False).encode() + b"\n"
            if (size := size - len(line)) < 0:
                os.abort()
            sys.stdout.buffer.write(line)
    except (MemoryError, CalamineError) as error:
        if isinstance(error, MemoryError) or "limit exceeded" in str(error):
            os.abort()
        raise


def _unpacked(data: bytes, size: int, elements: int) -> dict[str, bytes]:
    with ZipFile(io.BytesIO(data)) as packed:
        listed = packed.infolist()
        if len(listed) > MOST_PARTS or sum(part.file_size for part in listed) > size:
            os.abort()
        parts = {part.filename: packed.read(part) for part in listed}
    if sum(xml.count(b"<") - xml.count(b"</") for xml in parts.values()) > elements:
        os.abort()
    return parts


def _sheets(
    data: bytes, parts: dict[str, bytes], columns: int, longest: int
) -> Iterator[dict[str, Any]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    listed = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    if len(listed) > MOST_SHEETS:
        os.abort()
    for number, each in enumerate(listed):
        if each.visible == SheetVisibleEnum.Visible:
            rows, hidden = _rows(book.get_sheet_by_name(each.name), columns, longest), set()
            if "content.xml" in parts:
                marks = _ods_marks(parts["content.xml"].split(b"<table:table ")[number + 1])
            else:
                marks = _xlsx_marks(parts, each.name) if parts else _xls_marks(data, number)
            for line, column, kind in marks:
                if kind == "hidden":
                    hidden |= {line} if line in rows else set()
                elif column < columns:
                    cells = rows.setdefault(line, [])
                    cells += [""] * (column + 1 - len(cells))
                    cells[column] = [kind, ""]
            yield {"title": each.name[:longest], "rows": rows, "hidden": sorted(hidden)}


def _rows(sheet: CalamineSheet, columns: int, longest: int) -> dict[int, list[object]]:
    """By line, those that hold something. A cell is its text, or its kind and its text."""
    rows = {}
    for line, values in enumerate(sheet.to_python(skip_empty_area=False), 1):
        cells = [_cell(value, longest) for value in values[:columns]]
        while cells and cells[-1] == "":
            cells.pop()
        if cells:
            rows[line] = cells
    return rows


def _cell(value: object, longest: int) -> object:
    if isinstance(value, str | bool):
        return str(value)[:longest]
    if not isinstance(value, int | float):
        return ["date", str(value).removesuffix(" 00:00:00")]
    if not abs(value) < LARGEST_EXACT:
        return ["long", ""]
    return str(int(value)) if value == int(value) else f"{value:.15g}"


def _xlsx_marks(parts: dict[str, bytes], title: str) -> Iterator[Mark]:
    book = ElementTree.fromstring(parts["xl/workbook.xml"])
    [sheet] = (each for each in book.iterfind(".//{*}sheets/*") if each.get("name") == title)
    [link] = (value for name, value in sheet.items() if name.endswith("}id"))
    links = ElementTree.fromstring(parts["xl/_rels/workbook.xml.rels"])
    [target] = (each.attrib["Target"] for each in links if each.get("Id") == link)
    xml = parts.get(f"xl/{target.removeprefix('/').removeprefix('xl/')}", b"")
    yield from ((int(line), 0, "hidden") for line in XLSX_HIDDEN.findall(xml))
    for kind, pattern in (("error", XLSX_ERROR), ("formula", XLSX_NO_RESULT)):
        for letters, line in pattern.findall(xml):
            column = sum(26**power * (char - 64) for power, char in enumerate(letters[::-1]))
            yield int(line), column - 1, kind


def _ods_marks(table: bytes) -> Iterator[Mark]:
    if not re.search(rb'visibility="(collapse|filter)|type="error"', table):
        return
    lines, column = range(1), 0
    for tag, attributes in ODS_TAG.findall(table):
        count = int(repeated[1]) if (repeated := ODS_REPEATED.search(attributes)) else 1
        if tag == b"row":
            lines, column = range(lines.stop, lines.stop + count), 0
            if re.search(rb'visibility="(collapse|filter)', attributes):
                yield from ((line, 0, "hidden") for line in lines)
        else:
            if b'type="error"' in attributes:
                yield lines.start, column, "error"
            column += count


def _xls_marks(data: bytes, sheet: int) -> Iterator[Mark]:
    records = b"".join(data.split(XLS_SHEET)[sheet + 1 : sheet + 2])
    for row, flags in XLS_ROW.findall(records):
        if flags[0] & 0x20:
            yield int.from_bytes(row, "little") + 1, 0, "hidden"
    for row, column in XLS_ERROR.findall(records):
        yield int.from_bytes(row, "little") + 1, column[0], "error"


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
