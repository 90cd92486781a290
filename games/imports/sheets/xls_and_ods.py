"""The sheets of an .xls or .ods file, which calamine reads in a process of its own.

calamine lays out every cell between the first and the last, and cannot be interrupted. A file of
a few hundred bytes can ask it for gigabytes, so it runs where memory and time can be capped.
"""

import json
import subprocess
import sys
from pathlib import Path

from games.imports.sheets.sheet import LONGEST_CELL, MOST_COLUMNS, Limits, Row, TooLarge
from games.imports.sheets.unpacking import MOST_SHEETS, too_much
from games.imports.sheets.workbook_cells import date_cell, text_of, trimmed
from players.core.pauses import with_pauses

READER = Path(__file__).with_name("calamine_process.py")
MOST_MEMORY = 512 << 20
#: Actor the clock, as a multiple of the processor time: the server may be busy.
PATIENCE = 4


def sheets_in_xls_or_ods(data: bytes, limits: Limits) -> dict[str, list[Row]]:
    caps = [MOST_MEMORY, limits.seconds, limits.unpacked_bytes, MOST_COLUMNS, LONGEST_CELL]
    try:
        done = subprocess.run(
            [sys.executable, "-P", READER, *map(str, caps)],
            input=data,
            capture_output=True,
            timeout=PATIENCE * limits.seconds,
        )
    except subprocess.TimeoutExpired:
        raise too_much() from None
    if done.returncode < 0:
        raise too_much()
    done.check_returncode()
    sheets: dict[str, list[Row]] = {}
    for title, line, values in with_pauses(map(json.loads, done.stdout.splitlines())):
        cells = (date_cell(*each) if isinstance(each, list) else text_of(each) for each in values)
        sheets.setdefault(title, []).append(Row(line, trimmed(cells)))
        if len(sheets) > MOST_SHEETS:
            raise too_much()
        if len(sheets[title]) > limits.lines:
            raise TooLarge(limits.too_long)
    return sheets
