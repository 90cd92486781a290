"""A script: a workbook on standard input, and a line of JSON out for each row that has cells.

It imports nothing of Trey's, so that it starts at once. Past any cap, it is ended by a signal.
"""

import io
import json
import os
import resource
import sys
from collections.abc import Iterator
from contextlib import suppress

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum


def main(memory: int, seconds: int, output: int, columns: int, longest: int) -> None:
    caps = {resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: seconds, resource.RLIMIT_AS: memory}
    for kind, cap in caps.items():
        # macOS has no cap on memory, and the server may be under a lower one already.
        with suppress(ValueError, OSError):
            resource.setrlimit(kind, (cap, cap))
    os.nice(10)
    try:
        for line in _lines(sys.stdin.buffer.read(), columns, longest):
            if (output := output - len(line)) < 0:
                os.abort()
            print(line)
    except MemoryError:
        os.abort()


def _lines(data: bytes, columns: int, longest: int) -> Iterator[str]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for each in book.sheets_metadata:
        if each.visible == SheetVisibleEnum.Visible and each.typ == SheetTypeEnum.WorkSheet:
            rows = book.get_sheet_by_name(each.name).to_python(skip_empty_area=False)
            for line, row in enumerate(rows, 1):
                values = [_plain(value, longest) for value in row[:columns]]
                while values and values[-1] == "":
                    values.pop()
                if values:
                    yield json.dumps([each.name[:longest], line, values])


def _plain(value: object, longest: int) -> object:
    """A date or a time is a list of its text."""
    if isinstance(value, str):
        return value[:longest]
    return value if isinstance(value, int | float) else [str(value).removesuffix(" 00:00:00")]


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
