"""Opening an .xlsx or .ods file, which is a zip of XML, at a bounded cost however it was made."""

import io
import time
import zipfile

from games.imports.sheets.sheet import Limits, TooLarge

MOST_PARTS, MOST_SHEETS = 1000, 60
#: Cells are read in small pieces. Styles are read in one, and cost far more for their size.
MOST_ELEMENTS_AT_ONCE = 30_000
MOST_ATTRIBUTES = 20


def too_much() -> TooLarge:
    return TooLarge(
        "This workbook unpacks to far more than an import needs. "
        "Copy the columns that are needed into a new workbook, or save the sheet as CSV."
    )


def unpacked(data: bytes, limits: Limits) -> tuple[bytes, list[str]]:
    """The same zip with nothing compressed, so that reading it can be metered; and its parts."""
    plain = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(plain, "w") as copy:
        parts = {part.filename: part for part in packed.infolist()}
        size = sum(part.file_size for part in parts.values())
        if len(parts) > MOST_PARTS or size > limits.unpacked_bytes:
            raise too_much()
        for name, part in parts.items():
            # The other methods unpack without a bound, and no spreadsheet uses them.
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with packed.open(part) as content:
                copy.writestr(name, content.read(part.file_size))
    return plain.getvalue(), list(parts)


class Metered(io.BytesIO):
    """Stops its reader after too much XML, also when one part is read again and again."""

    def __init__(self, plain: bytes, limits: Limits) -> None:
        super().__init__(plain)
        self.limits, self.elements, self.size = limits, 0, 0

    def read(self, size: int | None = -1, /) -> bytes:
        piece = super().read(size)
        elements = piece.count(b"<") - piece.count(b"</")
        self.elements += elements
        self.size += len(piece)
        if (
            elements > MOST_ELEMENTS_AT_ONCE
            or piece.count(b"=") > 1000 + MOST_ATTRIBUTES * elements
            or self.elements > self.limits.xml_elements
            or self.size > 2 * self.limits.unpacked_bytes
        ):
            raise too_much()
        time.sleep(1e-6)  # Lets the worker's other requests run.
        return piece
