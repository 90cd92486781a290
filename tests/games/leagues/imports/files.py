"""Roster files, made in memory."""

import io
import zipfile

import pytest
from openpyxl import Workbook

from games.leagues.imports.rosters.reading import read_roster
from games.leagues.imports.rosters.roster import BadRoster

SHEET = "xl/worksheets/sheet1.xml"


def people(data):
    """The name, role and reference on each row of these bytes or this text."""
    return [
        entry[1:] for entry in read_roster(data.encode() if type(data) is str else data).entries
    ]


def faults(data):
    with pytest.raises(BadRoster) as bad:
        people(data)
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
