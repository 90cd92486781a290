from datetime import date

import pytest

from tests.games.imports.files import SAMPLES, faults, notes, ods, people
from tests.games.imports.results.sheets import read, refusal

CELL = '<table:table-cell table:number-columns-repeated="{}" {}/>'
ROW = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'
ONE = 'office:value-type="float" office:value="1"'
HUGE = {
    "a far corner": (SAMPLES / "far-corner.xls").read_bytes(),
    "one cell, repeated": ods(["name"], ROW.format(1_000_000, CELL.format(16_000, ONE))),
    "a far cell": ods(
        ["name"],
        ROW.format(1_000_000, CELL.format(1, "")),
        ROW.format(1, CELL.format(80, "") + CELL.format(1, ONE)),
    ),
}


def test_an_old_excel_file_is_read_without_its_hidden_sheet():
    data = (SAMPLES / "one-table.xls").read_bytes()
    assert people(data) == [("Jiří Dvořák", "", "7"), ("Bo Marsh", "", "12")]
    [table] = read(data)
    assert (table.line, table.when.day) == (4, date(2024, 3, 6))


def test_an_opendocument_file_is_read_with_the_empty_rows_that_fill_it_out():
    filler = ROW.format(1_048_000, CELL.format(1024, ""))
    data = ods(["Vorname", "Name"], ["Zoë", "Quill"], filler)
    assert people(data) == [("Zoë Quill", "", "")]


@pytest.mark.parametrize("kind", HUGE)
def test_a_small_file_that_lays_out_huge_is_refused(kind):
    assert len(HUGE[kind]) < 10_000
    assert any(cause in faults(HUGE[kind])[0] for cause in ("far more", "damaged"))


@pytest.mark.parametrize("file", ["hidden-and-error.xls", "hidden-and-error.ods"])
def test_hidden_rows_are_counted_and_a_formulas_error_is_no_empty_cell(file):
    data = (SAMPLES / file).read_bytes()
    assert "Hidden rows, which are read too: 1 (line 3)." in notes(data, names="B")
    assert refusal(read, data).faults == [
        "Line 4: the name is the spreadsheet's error. Type it in."
    ]
