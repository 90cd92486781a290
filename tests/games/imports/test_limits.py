import pytest

from games.imports.rosters import LIMITS, MOST_MEMBERS
from tests.games.imports.files import SHEET, faults, people, repacked, workbook

END = b"</sheetData>"
ENTITIES = b'<!DOCTYPE x [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><worksheet'
#: The part, what is replaced in it, with what, and how many times over.
SWOLLEN = {
    "a huge part": (SHEET, END, b" ", 17_000_000),
    "an endless row": (SHEET, b"</row>", b"<c/>", 400_000),
    "a far corner": (SHEET, END, b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>', 1),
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
    assert "up to 2 MB" in faults(b"name\nAda" + b" " * LIMITS.file_bytes)[0]


def test_a_long_list_of_faults_is_cut_short():
    assert faults("name\n" + "#REF!\n" * 60)[50:] == ["And 10 more."]


@pytest.mark.parametrize("kind", SWOLLEN)
def test_a_small_workbook_that_unpacks_huge_is_refused(kind):
    data = swollen(kind)
    assert len(data) < 50_000
    assert "unpacks to far more" in faults(data)[0]


def test_entities_are_never_expanded():
    def declare(xml):
        return xml.replace(b"<worksheet", ENTITIES).replace(b"Ada", b"&b;")

    assert "damaged" in faults(repacked(workbook(["name"], ["Ada"]), SHEET, declare))[0]


def test_a_name_of_endless_accents_is_refused_like_any_long_name():
    assert "1 to 40 characters" in faults("name\na" + "\u0301\u0316" * 60_000)[0]
