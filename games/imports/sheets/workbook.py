"""The visible sheets of a workbook of any kind."""

from games.imports.sheets.sheet import SAVE_AGAIN, BadSheet, Limits, Row
from games.imports.sheets.unpacking import unpacked
from games.imports.sheets.xls_and_ods import sheets_in_xls_or_ods
from games.imports.sheets.xlsx import sheets_in_xlsx

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLD_EXCEL))


def sheets_in_workbook(data: bytes, limits: Limits) -> dict[str, list[Row]]:
    try:
        if data.startswith(OLD_EXCEL):
            return sheets_in_xls_or_ods(data, limits)
        plain, parts = unpacked(data, limits)
        if "content.xml" in parts:
            return sheets_in_xls_or_ods(plain, limits)
        if any(name.startswith("xl/") and name.endswith(".xml") for name in parts):
            return sheets_in_xlsx(plain, limits)
    except BadSheet:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file.
        raise BadSheet(
            f"This workbook is damaged or has a password, and cannot be read. {SAVE_AGAIN}"
        ) from error
    raise BadSheet(f"This is not a workbook, nor a CSV file. {SAVE_AGAIN}")
