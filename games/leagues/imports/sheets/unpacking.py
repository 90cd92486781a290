"""Opening an xlsx file, which is a zip of XML, at a bounded cost however it was made."""

import io
import time
import zipfile

from games.leagues.imports.rosters.roster import BadRoster
from games.leagues.imports.sheets.encoding import SAVE_AGAIN

LARGEST_UNPACKED = 16 * 1024 * 1024
MOST_PARTS = 1000
MOST_ELEMENTS = 300_000
#: Cells are read in small pieces. Styles are read in one, and cost far more for their size.
MOST_ELEMENTS_AT_ONCE = 30_000
MOST_ATTRIBUTES = 20


def too_much() -> BadRoster:
    return BadRoster(
        "This workbook unpacks to far more than a roster needs. "
        "Copy the roster's columns into a new workbook, or save the sheet as CSV."
    )


def unpacked(data: bytes) -> bytes:
    """The same zip with nothing compressed, so that what is read from it can be counted."""
    plain = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(plain, "w") as copy:
        parts = {part.filename: part for part in packed.infolist()}
        if not any(name.startswith("xl/") and name.endswith(".xml") for name in parts):
            raise BadRoster(f"This is not an Excel workbook, nor a CSV file. {SAVE_AGAIN}")
        if len(parts) > MOST_PARTS or sum(p.file_size for p in parts.values()) > LARGEST_UNPACKED:
            raise too_much()
        for name, part in parts.items():
            # The other methods unpack without a bound, and no spreadsheet uses them.
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with packed.open(part) as content:
                copy.writestr(name, content.read(part.file_size))
    return plain.getvalue()


class Metered(io.BytesIO):
    """Stops its reader after too much XML, also when one part is read again and again."""

    elements = size = 0

    def read(self, size: int | None = -1, /) -> bytes:
        piece = super().read(size)
        elements = piece.count(b"<") - piece.count(b"</")
        self.elements += elements
        self.size += len(piece)
        if (
            elements > MOST_ELEMENTS_AT_ONCE
            or piece.count(b"=") > 1000 + MOST_ATTRIBUTES * elements
            or self.elements > MOST_ELEMENTS
            or self.size > 2 * LARGEST_UNPACKED
        ):
            raise too_much()
        time.sleep(0)  # Lets the worker's other requests run.
        return piece
