"""Rosters as clubs keep them: their own headings, or none, and their own encodings."""

import json

import pytest
from django.core.management import CommandError, call_command

from games.imports.rosters.reading import read_roster
from games.imports.sheets.sheet import BadSheet, Choices
from tests.games.imports.files import SAMPLES, people, workbook

EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())
BOTH = ["Ada Quill", "Bo Marsh"]
AMBIGUOUS = "name\nSolvita Skujiņa".encode("cp1257")


def names(data, **choices):
    data = data.encode() if isinstance(data, str) else data
    return [entry.name for entry in read_roster(data, Choices(**choices)).entries]


@pytest.mark.parametrize("file", EXPECTED)
def test_each_sample_gives_its_names(file):
    assert names((SAMPLES / file).read_bytes()) == EXPECTED[file]


@pytest.mark.parametrize(
    "text",
    [
        "Nom;Prénom\nQuill;Ada\nMarsh;Bo",
        "Name,Surname\nAda,Quill\nBo,Marsh",
        "Last name,First name\nQuill,Ada\nMarsh,Bo",
        "Name,First name\nAda Quill,Ada\nBo Marsh,Bo",
        "Name,First,Last\nAda Quill,3,2024-03-06\nBo Marsh,0,2024-03-06",
        "Name,Last\nAda Quill,2024-03-06\nBo Marsh,2024-03-06",
        "Member #,Player\n1,Ada Quill\n2,Bo Marsh",
        "Name (parent),Name\nEve Quill,Ada Quill\nEd Marsh,Bo Marsh",
        "Full name (required)\nAda Quill\nBo Marsh",
        "Players\n\nPlayer,Rating\nAda Quill,1\nBo Marsh,2",
        "Members\nname\nAda Quill\nBo Marsh\nTotal: 2",
        "No,Name\n1,Ada Quill\n2,Bo Marsh\nTotal,2",
        "1;Ada Quill;yes\n2;Bo Marsh;no",
        "Ada Quill,player\nBo Marsh,scorekeeper",
        "Tuesday club, 2024\nAda Quill\nBo Marsh",
        "Jäsen;Maksu\nAda Quill;10\nBo Marsh;12",
    ],
)
def test_the_names_are_found(text):
    assert names(text) == BOTH


@pytest.mark.parametrize(
    ("encoding", "listed"),
    [
        ("cp1252", "Hélène Dupré,Irène Noël"),
        ("cp1252", "Søren Bjørn,Þóra Guðmundsdóttir,João Muñoz,Zoë O’Neil,Niccolò Strauß"),
        ("cp1252", "Tomáš Novák,Jürgen Müller"),
        ("cp1252", "Øivind Beyer"),
        ("cp1252", "Friðný Jónsdóttir"),
        ("cp1250", "Michał"),
        ("cp1250", "Roko Mraović,Ana Kovač"),
        ("cp1250", "Győző Erdős,Éva Szűcs"),
        ("cp1254", "Şule Işık"),
        ("cp1257", "Šarūnas Petrauskas,Eglė Žukienė"),
        ("cp1257", "Jānis Bērziņš,Līga Kalniņa"),
        ("cp1251", "Иван Петров,Ольга Смирнова"),
        ("koi8-r", "Иван Петров,Ольга Смирнова"),
        ("mac-cyrillic", "Иван Петров,Ольга Смирнова"),
        ("cp1253", "Γιώργος Παππάς,Ελένη Νικολάου"),
        ("mac-roman", "José García,Jörg Müller"),
        ("cp932", "佐藤 花子,鈴木 一郎"),
        ("gbk", "王伟,李娜,张敏"),
        ("cp949", "김민준,이서연,박지호"),
    ],
)
def test_an_old_encoding_is_told_by_its_spelling_and_said_to_be_a_guess(encoding, listed):
    roster = read_roster(("name\n" + listed.replace(",", "\n")).encode(encoding))
    assert [entry.name for entry in roster.entries] == listed.split(",")
    assert roster.notes[0].startswith("The encoding is a guess")
    assert roster.questions[0].taken == encoding


def test_where_the_encoding_cannot_be_told_the_command_asks(club, tmp_path, capsys):
    file = tmp_path / "club.csv"
    file.write_bytes(AMBIGUOUS)
    with pytest.raises(CommandError, match=r"(?s)“Solvita Skujiňa” in cp1250.*--encoding"):
        call_command("roster", club.slug, file)
    call_command("roster", club.slug, file, "--encoding", "windows-1257")
    assert club.league.memberships.get().name == "Solvita Skujiņa"
    assert "guess" not in capsys.readouterr().err


def test_doubt_about_a_column_that_is_not_read_stops_nothing():
    assert names("name,town\nAda,Skujiņa".encode("cp1257")) == ["Ada"]


@pytest.mark.parametrize("encoding", ["klingon", "punycode", "rot13", "a\0b"])
def test_an_encoding_must_be_one(encoding):
    with pytest.raises(BadSheet, match="No encoding is called"):
        names("name\nAda", encoding=encoding)


def test_half_a_name_is_pointed_out():
    assert "That may be only half of each name." in read_roster(b"Surname\nQuill").notes


def test_the_column_can_be_chosen():
    text = "Name,Team,Captain\nx,Quill,Ada\ny,Marsh,Bo"
    assert names(text, names="C+B") == names(text, names="captain + team") == BOTH
    with pytest.raises(BadSheet, match="no column “Z”"):
        names(text, names="Z")


def test_a_sheet_headed_name_is_preferred_and_another_can_be_chosen():
    data = workbook(["name"], ["Ada"], edit=lambda book: book.create_sheet("B").append(["Cy Lee"]))
    assert (names(data), names(data, sheet="B")) == (["Ada"], ["Cy Lee"])


def test_a_clubs_own_role_gives_no_power_and_is_mentioned():
    text = "name,role\nAda,Treasurer\nBo,manager\nTotal Recall,Score keeper"
    assert people(text) == [("Ada", "", ""), ("Bo", "", ""), ("Total Recall", "scorekeeper", "")]
    assert "“Treasurer”, “manager”" in read_roster(text.encode()).notes[0]
