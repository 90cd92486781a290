"""Rosters as clubs keep them: their own headings, or none, and their own encodings."""

import json

import pytest
from django.core.management import CommandError, call_command

from games.imports.sheets import BadSheet
from tests.games.imports.files import SAMPLES, faults, notes, people, workbook

EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())
BOTH = ["Ada Quill", "Bo Marsh"]
ENCODED = {
    "czech-cp1250.csv": "cp1250",
    "imie-nazwisko-cp1250.csv": "windows-1250",
    "mac-roman.csv": "mac-roman",
    "namae-shift-jis.csv": "shift_jis",
    "turkish-cp1254.csv": "cp1254",
}


def names(data, **choices):
    return [name for name, *_ in people(data, **choices)]


@pytest.mark.parametrize("file", EXPECTED)
def test_each_sample_gives_its_names(file):
    answers = {"header": "0", "names": "A"} if file.startswith("no-header") else {}
    data = (SAMPLES / file).read_bytes()
    assert names(data, encoding=ENCODED.get(file, ""), **answers) == EXPECTED[file]


@pytest.mark.parametrize(
    "text",
    [
        "Nom;Prénom\nQuill;Ada\nMarsh;Bo",
        "Name,Surname\nAda,Quill\nBo,Marsh",
        "Last name,First name\nQuill,Ada\nMarsh,Bo",
        "Name,First,Last\nAda Quill,3,2024-03-06\nBo Marsh,0,2024-03-06",
        "Member #,Player\n1,Ada Quill\n2,Bo Marsh",
        "Name (parent),Name\nEve Quill,Ada Quill\nEd Marsh,Bo Marsh",
        "Full name (required)\nAda Quill\nBo Marsh",
        "Players\n\nPlayer,Rating\nAda Quill,1\nBo Marsh,2",
        "Members\nname\nAda Quill\nBo Marsh\nTotal: 2",
        "No,Name\n1,Ada Quill\n2,Bo Marsh\nTotal,2",
    ],
)
def test_the_names_are_found(text):
    assert names(text) == BOTH


@pytest.mark.parametrize(
    "text",
    ["Name,First name\nAda Quill,Ada\nBo Marsh,Bo", "Name,Last\nAda Quill,6 May\nBo Marsh,7 May"],
)
def test_columns_that_do_not_fit_as_halves_of_a_name_are_asked_about(text):
    assert "could mean several things: A (“Name”), B" in faults(text)[0]
    assert names(text, names="A") == BOTH


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Tuesday club, 2024\nAda Quill\nBo Marsh", "1"),
        ("Club members\nAda Quill\nBo Marsh", "1"),
        ("Jäsen\nAda Quill\nBo Marsh", "1"),
        ("Tuesday Club\nAda Quill\nBo Marsh", "1"),
        ("Ada Quill\nBo Marsh", "0"),
        ("Jäsen;Maksu\nAda Quill;10\nBo Marsh;12", "1"),
        ("Ada Quill,player\nBo Marsh,scorekeeper", "0"),
    ],
)
def test_a_first_line_that_could_be_a_heading_or_a_member_is_asked_about(text, line):
    assert "Which line has the headings?" in faults(text)[0]
    assert names(text, header=line, names="A") == BOTH


def test_an_unknown_heading_over_first_names_is_no_member():
    assert "Which line has the headings?" in faults("Regulars\nAda\nBo")[0]
    assert names("Regulars\nAda\nBo", header="1") == ["Ada", "Bo"]


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1257", "Pēteris"),
        ("cp1254", "Yıldız"),
        ("cp1252", "Hélène"),
        ("mac-roman", "Jörg"),
        ("cp932", "佐藤 花子"),
        ("utf-16-le", "Ada"),
    ],
)
def test_an_old_encoding_is_asked_about_with_the_line_in_each(club, tmp_path, encoding, name):
    file = tmp_path / "club.csv"
    file.write_bytes(f"name\r\n{name}\r\n".encode(encoding))
    line, reading = (1, "name") if encoding == "utf-16-le" else (2, name)
    with pytest.raises(
        CommandError, match=rf"(?s)Line {line} .*--encoding {encoding} [^\n]*: {reading}"
    ):
        call_command("roster", club.slug, file)
    call_command("roster", club.slug, file, "--encoding", encoding)
    assert club.league.memberships.get().name == name


def test_a_line_that_many_encodings_read_alike_is_shown_with_one_that_they_do_not(club, tmp_path):
    (file := tmp_path / "club.csv").write_bytes("name\nJosé\nBo\nYıldız".encode("cp1254"))
    with pytest.raises(CommandError, match=r"(?s)José … Yýldýz.*Turkish: José … Yıldız"):
        call_command("roster", club.slug, file)


def test_a_byte_order_mark_outranks_the_choice():
    assert names("name\nZoë".encode("utf-8-sig"), encoding="cp1250") == ["Zoë"]


@pytest.mark.parametrize("encoding", ["klingon", "punycode", "rot13", "a\0b"])
def test_an_encoding_must_be_one(encoding):
    with pytest.raises(BadSheet, match="No encoding is called"):
        names("name\nAda", encoding=encoding)


def test_a_members_number_is_read_under_any_heading():
    text = "No.,Name\n7,Sam\n8,Sam"
    assert people(text, columns={"no": "reference"}) == [("Sam", "", "7"), ("Sam", "", "8")]


def test_the_column_can_be_chosen():
    text = "Name,Team,Captain\nx,Quill,Ada\ny,Marsh,Bo"
    assert names(text, names="C+B") == names(text, names="captain + team") == BOTH
    assert names(text, columns={"Captain": "name"}) == ["Ada", "Bo"]
    with pytest.raises(BadSheet, match="no column “Z”"):
        names(text, names="Z")


def test_a_sheet_with_a_known_heading_is_preferred_and_another_can_be_chosen():
    data = workbook(["name"], ["Ada"], edit=lambda book: book.create_sheet("B").append(["Cy Lee"]))
    assert (names(data), names(data, sheet="B", header="0")) == (["Ada"], ["Cy Lee"])


def test_a_clubs_own_role_gives_no_power_and_is_mentioned():
    text = "name,role\nAda,Treasurer\nBo,manager\nTotal Recall,Score keeper"
    assert people(text) == [("Ada", "", ""), ("Bo", "", ""), ("Total Recall", "scorekeeper", "")]
    assert "“Treasurer”, “manager”" in notes(text)[0]
