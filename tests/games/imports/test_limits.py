import zipfile
from dataclasses import replace

import pytest

from games.imports.rosters import reading
from games.imports.rosters.roster import LARGEST_FILE, LIMITS, MOST_MEMBERS
from tests.games.imports.files import SHEET, faults, people, repacked, workbook

END = b"</sheetData>"
ENTITIES = b'<!DOCTYPE x [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><worksheet'
#: The part, what is replaced in it, with what, and how many times over.
SWOLLEN = {
    "a huge part": (SHEET, END, b" ", 17_000_000),
    "endless styles": ("xl/styles.xml", b"</cellXfs>", b"<xf/>", 100_000),
    "an endless row": (SHEET, b"</row>", b"<c/>", 40_000),
    "endless attributes": (SHEET, b"><c ", b' a=""', 100_000),
    "a row far past the last": (SHEET, END, b'<row r="99999999999"/>', 1),
}


def swollen(kind):
    part, mark, filler, times = SWOLLEN[kind]
    data = workbook(["name"], ["Ada"])
    return repacked(data, part, lambda xml: xml.replace(mark, filler * times + mark, 1))


def names(count):
    return "name\n" + "\n".join(f"Member {n}" for n in range(count))


def test_the_longest_roster_is_read_and_one_more_is_refused():
    assert len(people(names(MOST_MEMBERS))) == MOST_MEMBERS
    assert "up to 5,000 members" in faults(names(MOST_MEMBERS + 1))[0]


def test_a_large_file_is_refused():
    assert "up to 2 MB" in faults(b"name\nAda" + b" " * LARGEST_FILE)[0]


def test_a_long_list_of_faults_is_cut_short():
    assert faults("name\n" + "Ada\n" * 61)[50:] == ["And 10 more."]


@pytest.mark.parametrize("kind", SWOLLEN)
def test_a_small_workbook_that_unpacks_huge_is_refused(kind, monkeypatch):
    if kind == "an endless row":
        monkeypatch.setattr(reading, "LIMITS", replace(LIMITS, xml_elements=20_000))
    data = swollen(kind)
    assert len(data) < 50_000
    assert "unpacks to far more" in faults(data)[0]


def test_entities_and_unbounded_compression_are_never_expanded():
    data = workbook(["name"], ["Ada"])
    assert (
        "damaged" in faults(repacked(data, SHEET, lambda x: x.replace(b"<worksheet", ENTITIES)))[0]
    )
    assert "damaged" in faults(repacked(data, SHEET, bytes, zipfile.ZIP_BZIP2))[0]


def test_a_name_of_endless_accents_is_refused_like_any_long_name():
    assert "1 to 40 characters" in faults("name\na" + "\u0301\u0316" * 60_000)[0]
