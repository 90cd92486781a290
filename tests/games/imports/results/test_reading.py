from datetime import date, datetime, time
from random import Random

import pytest

from games.imports.sheets.sheet import BadSheet
from players.names import is_plain_text
from tests.games.imports.files import workbook
from tests.games.imports.results.sheets import MATCHES, SEATS, played, read, refusal, tables
from tests.games.imports.test_fuzz import mangled

TWO = ["2024-03-06 1 Ada 2 Bo 2 Cy", "2024-03-06 1 Cy 2 Ada"]
DAY = "2024-03-06"


def rows(header, *lines):
    return f"{header}\n" + "".join(f"{DAY},{line}\n" for line in lines)


PLAIN = rows(SEATS.strip(), "1,Ada,1", "1,Bo,2", "1,Cy,2", "2,Cy,1", "2,Ada,2")
SHAPES = {
    "places": PLAIN,
    "sorted by name": rows(SEATS.strip(), "1,Ada,1", "2,Ada,2", "1,Bo,2", "1,Cy,2", "2,Cy,1"),
    "dressed-up places": rows(
        "Date,Match #,Player,Pos.", "1,Ada,1st", "01,Bo,=2", "1.0,Cy,T2", "2,Cy,Winner", "2,Ada,2."
    ),
    "scores": rows("date,table,name,score", "1,Bo,9", "1,Ada,4", "1,Cy,9", "2,Ada,12", "2,Cy,0"),
    "rounds": rows(
        "date,round,table,name,place", "1,1,Ada,1", "1,1,Bo,2", "1,1,Cy,2", "2,1,Cy,1", "2,1,Ada,2"
    ),
    "full-width digits": PLAIN.replace("1,Bo,2", "１,Bo,２"),
    "a table used twice": PLAIN.replace(",2,", ",1,"),
    "merged cells": f"{SEATS}{DAY},1,Ada,1\n,,Bo,2\n,,Cy,2\n,2,Cy,1\n,,Ada,2\n",
    "a title, a repeated header and a total": f"Results\n\n{PLAIN}{SEATS}Total,,,8\n",
    "a row for each match": played("Ada,Bo / Cy", "Cy,Ada"),
    "ordinals": rows(
        "Played on;No;Winner;2nd place".replace(";", ","), "1,Ada,Bo & Cy", "2,Cy,Ada"
    ),
    "a workbook": workbook(
        ["Date", "1st", "2nd"], [date(2024, 3, 6), "Ada", "Bo/Cy"], [45357, "Cy", "Ada"]
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_gives_the_same_tables(shape):
    assert tables(SHAPES[shape]) == TWO


def test_names_in_halves_are_not_taken_for_places():
    text = rows("date,table,first,last,place", "1,Ada,Quill,1", "1,Bo,Marsh,2")
    assert tables(text) == [f"{DAY} 1 Ada Quill 2 Bo Marsh"]


def test_someone_called_total_keeps_their_place():
    assert tables(PLAIN.replace("Bo", "Total"))[0] == f"{DAY} 1 Ada 2 Total 2 Cy"


def test_a_members_name_with_an_ampersand_is_whole():
    assert tables(played("Ada,Bo & Co"), members={"bo & co"}) == [f"{DAY} 1 Ada 2 Bo & Co"]


def test_a_place_after_a_shared_one_may_or_may_not_skip():
    skipping = rows(SEATS.strip(), "1,A,1", "1,B,2", "1,C,2", "1,D,4")
    assert tables(skipping) == tables(skipping.replace("D,4", "D,3")) == tables(played("A,B/C,D"))


@pytest.mark.parametrize(
    "written",
    [
        *("2024-03-16", "2024/3/16", "16/03/2024", "3/16/24", "16.3.2024", "16. 3. 2024"),
        *("16 March 2024", "Sat 16th Mar 2024", "March 16, 2024", "16-Mar-24", "16. März 2024"),
        *("20240316", "45367", "2024年3月16日", "2024-03-16 00:00:00", "16 de marzo de 2024"),
    ],
)
def test_a_date_is_read_as_people_write_it(written):
    assert read(played("A,B", day=f'"{written}"')).tables[0].when == (date(2024, 3, 16), None)


@pytest.mark.parametrize("written", ["2024-03-16T20:30", "3/16/2024 8:30 PM", "16.03.24 20h30"])
def test_a_time_is_kept(written):
    assert read(played("A,B", day=written)).tables[0].when == (date(2024, 3, 16), time(20, 30))


def test_a_workbooks_times_are_kept():
    data = workbook(
        ["date", "time", "first", "second"],
        [datetime(2024, 3, 6, 20, 30), None, "A", "B"],  # noqa: DTZ001
        [date(2024, 3, 6), time(21), "A", "B"],
    )
    assert [table.when.time for table in read(data).tables] == [time(20, 30), time(21)]


def test_if_day_and_month_could_be_swapped_it_is_asked():
    text = played("A,B", day="04/04/2024") + "03/04/2024,A,B\n"
    bad = refusal(read, text)
    assert "Line 3: “03/04/2024” could be 3 April 2024 or 4 March 2024" in str(bad)
    assert list(bad.asks.answers) == ["dmy", "mdy"]
    assert tables(text, dates="dmy")[1] == "2024-04-03 1 A 2 B"
    assert tables(text, dates="mdy")[1] == "2024-03-04 1 A 2 B"
    assert tables(text + "04/13/2024,A,B")[1] == "2024-03-04 1 A 2 B"
    assert "2024" in str(refusal(read, played("A,B", day="24-03-05") + "24-03-12,A,B").asks.answers)


def test_points_with_no_places_are_asked_about():
    text = rows("date,table,name,points", "1,A,1", "1,B,3")
    assert refusal(read, text).asks.choice == "wins"
    assert tables(text, wins="high") == [f"{DAY} 1 B 2 A"]


@pytest.mark.parametrize(
    ("header", "lines", "totals"),
    [
        ("score", ["4", "30"], [(4, 1), (30, 1)]),
        ("score", ["24", "31"], [(None, 1), (None, 1)]),
        ("score,turns", ["24,3", "31,3"], [(24, 3), (31, 3)]),
        ("place,score", ["1,3", "2,1"], [(None, 1), (None, 1)]),
        ("place,points", ["1,3", "2,5"], [(None, 1), (None, 1)]),
        ("place,mean_total", ["1,7.33", "2,9.0"], [(22, 3), (9, 1)]),
    ],
)
def test_a_score_is_kept_only_if_it_can_be_a_total(header, lines, totals):
    [table] = read(rows(f"date,name,{header}", f"A,{lines[0]}", f"B,{lines[1]}")).tables
    assert [(each.total, each.turns) for each in table.placings] == totals


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "The file is empty"),
        ("Ada,Bo\nCy,Di", "No row says what the columns are"),
        ("name,place\nAda,1", "Line 1: no column is headed “date”"),
        (f"date,name\n{DAY},Ada", "no column is headed “place” or “score”"),
        (SEATS, "no results below the header on line 1"),
        (PLAIN.replace(f"{DAY},1,Bo", "soon,1,Bo"), "Line 3: “soon” is not a date"),
        (PLAIN.replace(f"{DAY},1,Bo", ",1,Bo"), "Line 3: the date is missing"),
        (PLAIN.replace("1,Bo", ",Bo"), "Line 3: the table is missing"),
        (PLAIN.replace("1,Bo", "#REF!,Bo"), "Line 3: the table is the spreadsheet's error"),
        (PLAIN.replace("Bo,2", ",2"), "Line 3: the name is missing"),
        (PLAIN.replace("Bo,2", "Bo,"), "Line 3: the place is missing"),
        (PLAIN.replace("Bo,2", "Bo,DNF"), "Line 3: “DNF” is not a place"),
        (PLAIN.replace("Bo,2", "Bo,1"), "Line 2: this table's places are 1, 1, 2"),
        (PLAIN.replace("Bo,2", "Bo,4"), "Line 2: this table's places are 1, 2, 4"),
        (PLAIN.replace("Bo,2", "ADA,2"), "“Ada” sits twice at this table, on lines 2 and 3"),
        (PLAIN.replace("Bo,2", "Lee, Bo,2"), "Line 3: the name seems to have a comma"),
        (PLAIN + f"{DAY},3,Di,1", "Line 7: “Di” is alone at this table"),
        (rows("date,name,score", "A,4", "B,4"), "Line 2: the best score at this table is tied"),
        (rows("date,name,score", "A,4", 'B,"1,234"'), "Line 3: the score “1,234” is not a plain"),
        (rows("date,name,score", *(f"P{n},{n}" for n in range(21))), "Line 2: 21 rows are at"),
        (played("A,,C"), "Line 2: “second” is empty"),
        (played("A/B,C"), "Line 2: “A/B” is more than one name"),
        (played("A,B", day="2024-02-30"), "Line 2: there is no such date"),
        (played("A,B", day="0024-03-06"), "Line 2: “0024-03-06” is not a date"),
        (played("A,B", day="6 March"), "Line 2: “6 March” is not a date"),
        (f"{MATCHES}13/1/24,A,B\n14/1/24,A,B\n1/15/24,A,B", "Line 4: there is no such date"),
    ],
)
def test_a_fault_is_named_once_with_its_line(text, fault):
    [found] = refusal(read, text).faults
    assert fault in found


def test_a_mangled_file_is_read_or_refused():
    rng, outcomes = Random(4), set()
    texts = [text for text in SHAPES.values() if isinstance(text, str)]
    texts.append(played("A,B", day="16/3/24 8:30pm+01:00"))
    for _ in range(300):
        try:
            outcomes.add(bool(read(mangled(rng.choice(texts).encode(), rng)).tables))
        except BadSheet as bad:
            outcomes.add(all(map(is_plain_text, bad.faults)) and "refused")
    assert outcomes == {True, "refused"}
