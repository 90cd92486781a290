from datetime import date

import pytest

from tests.games.imports.files import SHEET, faults, notes, people, repacked, workbook

HEADER = ["Name", "Reference"]


def test_a_roster_is_found_under_a_title_and_beside_an_empty_column():
    rows = [["Tuesday club"], [], [None, *HEADER, "Born"], [None, "Ada", "007", date(1990, 1, 1)]]
    assert people(workbook(*rows)) == [("Ada", "", "007")]


def test_a_whole_number_has_no_decimals():
    data = workbook(HEADER, ["Ada", 7], ["Bo", 12.0], [1984, 123456789012])
    assert people(data) == [("Ada", "", "7"), ("Bo", "", "12"), ("1984", "", "123456789012")]


def test_a_formula_reads_as_its_saved_result():
    data = workbook(HEADER, ["Ada", "=3+4"])
    saved = repacked(data, SHEET, lambda xml: xml.replace(b"</f><v />", b"</f><v>7</v>"))
    assert people(saved) == [("Ada", "", "7")]


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        (["Ada", date(2027, 1, 2)], "the reference has been turned into a date"),
        (["Ada", 12345678901234567], "the reference is a number too long"),
        (["=A1", None], "the name is a formula with no saved result"),
        (["#N/A", 1], "the name is the spreadsheet's error"),
    ],
)
def test_a_cell_that_the_spreadsheet_has_spoiled_is_named(row, fault):
    [found] = faults(workbook(HEADER, [], row))
    assert found.startswith(f"Line 3: {fault}")


@pytest.mark.parametrize("state", ["visible", "hidden"])
def test_two_visible_rosters_are_ambiguous(state):
    def add_sheets(book):
        book.create_sheet("Notes", 0).append(["Bring dice"])
        book.create_sheet("Last year").append(HEADER)
        book["Last year"].sheet_state = state

    data = workbook(HEADER, ["Ada"], edit=add_sheets)
    if state == "hidden":
        assert people(data) == [("Ada", "", "")]
    else:
        assert "“Sheet”, “Last year”" in faults(data)[0]


def test_a_sheet_that_understates_its_size_is_read_whole():
    data = workbook(HEADER, ["Ada", 1], ["Bo", 2])
    assert len(people(repacked(data, SHEET, lambda xml: xml.replace(b"A1:B3", b"A1")))) == 2


def test_a_damaged_workbook_says_so():
    assert "damaged" in faults(workbook(HEADER, ["Ada"])[:-100])[0]


def test_strict_open_xml_is_read():
    data = workbook(HEADER, ["Ada", 7])
    for part in (
        SHEET,
        "xl/workbook.xml",
        "xl/_rels/workbook.xml.rels",
        "_rels/.rels",
        "xl/styles.xml",
    ):
        data = repacked(data, part, strictly)
    assert people(data) == [("Ada", "", "7")]


def strictly(xml):
    for kind in (b"spreadsheetml", b"officeDocument"):
        xml = xml.replace(
            b"schemas.openxmlformats.org/%s/2006" % kind, b"purl.oclc.org/ooxml/%s" % kind
        )
    return xml


def test_hidden_rows_are_read_and_counted():
    data = workbook(
        HEADER,
        ["Ada"],
        ["Bo"],
        ["Cy"],
        edit=lambda book: book.active.row_dimensions.group(3, 5, hidden=True),
    )
    assert len(people(data)) == 3
    assert notes(data) == ["Hidden rows, which are read too: 2 (lines 3, 4)."]
