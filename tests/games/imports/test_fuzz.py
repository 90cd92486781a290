import csv
import io
from random import Random

from games.imports.rosters import read_roster
from games.imports.sheets import BadSheet
from players.names import is_plain_text, name_fault
from tests.games.imports.files import SHEET, people, repacked, sheet_of, workbook

ROWS = [["name", "role", "reference"], ["Zoë", "player", 7], ["Lee, Sam", None, "A-1"]]
TEXT = 'name,role,reference\nZoë,player,7\n"Lee, Sam",,A-1\n'
SPLINTERS = [*b"\",;\t\r\n\x00\xff\xfe\x85='-9e<>/ ", b"name", b"sep=", b"\xed\xa0\x80", b"1e999"]


def mangled(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        at, splinter = rng.randrange(len(data) + 1), rng.choice(SPLINTERS)
        data[at : at + rng.choice([0, 0, 1, 5])] = [splinter] if type(splinter) is int else splinter
    return bytes(data)


def is_read(data):
    """A file is refused with a reason, or else gives rows that can be stored."""
    try:
        entries = read_roster(sheet_of(data))
    except BadSheet as bad:
        faults = bad.faults
    else:
        assert not any(name_fault(e.name) or not is_plain_text(e.reference) for e in entries), data
        return True
    assert all(fault and is_plain_text(fault) for fault in faults), data
    return False


def test_mangled_text_is_read_or_refused():
    rng, encodings = Random(1), ["utf-8", "utf-8", "cp1252", "utf-16", "utf-16-be"]
    files = (mangled(TEXT.encode(rng.choice(encodings)), rng) for _ in range(600))
    assert set(map(is_read, files)) == {True, False}


def test_a_mangled_workbook_is_read_or_refused():
    rng, data = Random(2), workbook(*ROWS)
    parts = [SHEET, SHEET, "xl/sharedStrings.xml", "xl/workbook.xml", "xl/styles.xml"]
    files = [repacked(data, rng.choice(parts), lambda x: mangled(x, rng)) for _ in range(15)]
    files += [mangled(data, rng) for _ in range(15)]
    assert set(map(is_read, files)) == {True, False}


def test_whatever_a_spreadsheet_writes_comes_back():
    rng = Random(3)
    for _ in range(300):
        words = ["Zoë", "Lee,", "Day;", '"Al"', "O’Neil", "a|b", "Strauß"]
        rows = [(f"{' '.join(rng.sample(words, 2))} {n}", "player", f"0{n}") for n in range(3)]
        file, order = io.StringIO(), rng.sample(range(3), 3)
        ends, quoting = rng.choice(["\n", "\r\n", "\r"]), rng.choice([csv.QUOTE_ALL, 0])
        writer = csv.writer(
            file, delimiter=rng.choice(",;\t"), lineterminator=ends, quoting=quoting
        )
        writer.writerows([row[at] for at in order] for row in [ROWS[0], *rows])
        assert people(file.getvalue().encode(rng.choice(["utf-8", "utf-16"]))) == rows
