import pytest

from tests.games.imports.files import faults, notes, people

CLEAN = 'name,role,reference\nJosé Núñez,scorekeeper,007\n"O’Neil, Zoë",,12\n'
PEOPLE = [("José Núñez", "scorekeeper", "007"), ("O’Neil, Zoë", "", "12")]
SEMICOLONS = "name;role;reference\nJosé Núñez;scorekeeper;007\nO’Neil, Zoë;;12\n"
SAVED = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "a sep line": "sep=;\r\n" + SEMICOLONS,
    "a sep line with an odd separator": "sep=^\n" + SEMICOLONS.replace(";", "^"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "a dressed-up header": CLEAN.replace("name,role,reference", " NAME* ,Role:,Reference #"),
    "a title": 'The "Tuesday" club, 2027\n\n' + SEMICOLONS,
    "a title that says name": "Name;Tuesday club\n" + SEMICOLONS,
    "empty rows": "\n,,\n" + CLEAN.replace("007\n", "007\n\n,,\n  \n") + ",,\n" * 30_000,
    "a ruled line": CLEAN.replace("reference\n", "reference\n----,----,----\n"),
    "a repeated header": CLEAN.replace("007\n", "007\nName,Role,Reference\n"),
    "a comma after each row": CLEAN.replace("007", "007,").replace("12", "12,"),
    "padded cells": CLEAN.replace(",s", " , S").replace('",,', '" , ,').replace(" N", "\xa0 N"),
    "full-width digits": CLEAN.replace("12", "１２"),
    "loose accents": CLEAN.replace("é", "e\u0301"),
    "numbers from a spreadsheet": CLEAN.replace("12", "12.0").replace("007", '"=""007"""'),
    "extra columns in another order": '"Paid\nup",Reference,name,role,phone\n'
    '"in\ncash",007,José Núñez,scorekeeper\n,12,"O’Neil, Zoë",,555\n',
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(way):
    assert people(SAVED[way]) == PEOPLE


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_reads_the_same_with_each_byte_order_mark(encoding):
    assert people(CLEAN.encode(encoding)) == PEOPLE


@pytest.mark.parametrize(
    "text",
    [
        'name\nLee, Sam\nAl "Dice" Day\n',
        'Members, 2027\nName\n"Lee, Sam"\n"Al ""Dice"" Day"\n',
        'sep=,\nname\nLee, Sam\n\nAl "Dice" Day',
        'name,\nLee, Sam\nAl "Dice" Day,\n',
    ],
)
def test_in_a_lone_column_a_comma_is_part_of_the_name(text):
    assert [name for name, *_ in people(text)] == ["Lee, Sam", 'Al "Dice" Day']


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        ("", "The file is empty"),
        ("Ada,Quill\nBo,Marsh", "No heading is known"),
        ("Ada,player\nBo,scorekeeper", "Line 1 could be the header or a member"),
        ("<html><table><tr><td>name", "neither a CSV file nor a workbook"),
        ("title\nname\n", "no names below the header on line 2"),
        ("name,Name\nAda,Bo", "More than one column could have the names"),
        ("name,role\nAda,\nname,phone", "Line 3: this is a second header"),
        ("name,role\n,player", "Line 2: the name is missing"),
        ("name,role\nAda,\nLee, Sam,player", "Line 3: a cell seems to have a comma"),
        ("name,reference\nAda,1\nLee, Sam,", "Line 3: a cell seems to have a comma"),
        ("name\nAda,scorekeeper", "Line 2: a cell seems to have a comma"),
        ("name\nAda, ada@example.org", "Line 2: a cell seems to have a comma"),
        ('name,note\nAda,"oh\nBo,\nCy,', "Line 2: a double quote"),
        ("name,reference\nAda,1.23457E+11", "Line 2: the spreadsheet has rounded"),
        ("name\n#REF!", "Line 2: the name is the spreadsheet's error"),
        ("name\n" + "A" * 41, "Give a name of 1 to 40 characters"),
        ("name\n\x1b[31mAda", "Line 2: “�[31mAda” cannot be a name"),
        ("name\nJosÃ©", "Line 2: the name reads “JosÃ©”"),
        ("name\nZoë Núñez Peña\nRené\n".encode() + b"Jos\xe9", "Line 4 cannot be read as UTF-8"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "damaged, has a password"),
        (bytes(range(255)), "Line 3 is not text"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(data, fault):
    [found] = faults(data)
    assert fault in found


def test_every_fault_is_reported_with_the_line_that_an_editor_shows():
    text = 'sep=,\ntitle\nname,role,note\n,player,"two\nlines"\n\n,player\n'
    assert [fault[:7] for fault in faults(text)] == ["Line 4:", "Line 7:"]


def test_what_is_passed_over_is_said():
    assert notes("name;Town\nAda;Leeds;paid\n;York\n") == [
        "Columns that are not imported: B (“Town”), C.",
        "Passed over, as naming nobody: line 3.",
    ]


def test_a_name_that_looks_like_a_formula_is_a_name():
    assert people("name\n=1+1\n'@home") == [("=1+1", "", ""), ("@home", "", "")]
