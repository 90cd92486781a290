"""CSV that a spreadsheet opens as it was meant."""

import csv
import io
import unicodedata
from collections.abc import Iterable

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
