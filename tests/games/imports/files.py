"""Spreadsheets, made in memory."""

import io
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from games.imports.rosters import LIMITS, read_roster
from games.imports.sheets import BadSheet, Choices, Sheet

SAMPLES = Path(__file__).with_name("samples")
SHEET = "xl/worksheets/sheet1.xml"


def sheet_of(data, limits=LIMITS, **choices):
    return Sheet(data.encode() if isinstance(data, str) else data, limits, Choices(**choices))


def people(data, **choices):
    """The name, role and reference on each row of these bytes or this text."""
    return [entry[1:] for entry in read_roster(sheet_of(data, **choices))]


def notes(data, **choices):
    read_roster(sheet := sheet_of(data, **choices))
    return sheet.notes


def faults(data, **choices):
    with pytest.raises(BadSheet) as bad:
        people(data, **choices)
    return bad.value.faults


def workbook(*rows, edit=None):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    if edit:
        edit(book)
    book.save(file)
    return file.getvalue()


def repacked(data, part, change, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w", method) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return file.getvalue()


def ods(*rows):
    """A row is a list of texts, or its own XML."""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        row
        if isinstance(row, str)
        else f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>"
        for row in rows
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "manifest")
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        packed.writestr("META-INF/manifest.xml", f"<manifest:manifest {spaces}/>")
        packed.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Club">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()
