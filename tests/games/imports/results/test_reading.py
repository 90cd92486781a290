from datetime import date, datetime, time
from random import Random

import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from games.imports.sheets import BadSheet
from players.names import is_plain_text
from tests.games.imports.files import workbook
from tests.games.imports.results.sheets import MATCHES, SEATS, notes, played, read, refusal, tables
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
    "a title with a date": f"Club,printed,{DAY}\n{PLAIN}",
    "a row for each match": played("Ada,Bo / Cy", "Cy,Ada"),
    "ordinals": rows(
        "Played on;No;Winner;2nd place".replace(";", ","), "1,Ada,Bo & Cy", "2,Cy,Ada"
    ),
    "a workbook": workbook(
        ["Date", "1st", "2nd"], [date(2024, 3, 6), "Ada", "Bo/Cy"], ["6 Mar 2024", "Cy", "Ada"]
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
    assert tables(played("Ada,Bo & Co"), members={"Bo & Co"}) == [f"{DAY} 1 Ada 2 Bo & Co"]


def test_a_place_after_a_shared_one_may_or_may_not_skip():
    skipping = rows(SEATS.strip(), "1,A,1", "1,B,2", "1,C,2", "1,D,4")
    assert tables(skipping) == tables(skipping.replace("D,4", "D,3")) == tables(played("A,B/C,D"))


@pytest.mark.parametrize(
    "written",
    [
        *("2024-03-16", "2024/3/16", "16/03/2024", "3/16/24", "16.3.2024", "16. 3. 2024"),
        *("16 March 2024", "Sat 16th Mar 2024", "March 16, 2024", "16-Mar-2024", "16. März 2024"),
        *("20240316", "2024年3月16日", "2024-03-16 00:00:00", "16 de marzo de 2024"),
    ],
)
def test_a_date_is_read_as_people_write_it(written):
    assert read(played("A,B", day=f'"{written}"'))[0].when == (date(2024, 3, 16), None)


@pytest.mark.parametrize("written", ["2024-03-16T20:30", "3/16/2024 8:30 PM", "16.03.2024 20h30"])
def test_a_time_is_kept(written):
    assert read(played("A,B", day=written))[0].when == (date(2024, 3, 16), time(20, 30))


def test_a_workbooks_times_are_kept():
    data = workbook(
        ["date", "time", "first", "second"],
        [datetime(2024, 3, 6, 20, 30), None, "A", "B"],  # noqa: DTZ001
        [date(2024, 3, 6), time(21), "A", "B"],
    )
    assert [table.when.time for table in read(data)] == [time(20, 30), time(21)]


def test_if_day_and_month_could_be_swapped_it_is_asked():
    text = played("A,B", day="04/04/2024") + "03/04/2024,A,B\n"
    bad = refusal(read, text)
    assert "Line 3: “03/04/2024” could be 3 April 2024 or 4 March 2024" in str(bad)
    assert bad.asks == "dates"
    assert tables(text, dates="dmy")[1] == "2024-04-03 1 A 2 B"
    assert tables(text, dates="mdy")[1] == "2024-03-04 1 A 2 B"
    assert tables(text + "04/13/2024,A,B")[1] == "2024-03-04 1 A 2 B"


@pytest.mark.parametrize("written", ["24-12-17", "17.12.24", "17-Dec-24"])
def test_a_two_digit_year_is_asked_about_unless_only_one_order_fits(written):
    assert "17 December 2024" in str(refusal(read, played("A,B", day=written)))
    order = "ymd" if written.startswith("24") else "dmy"
    assert tables(played("A,B", day=written), dates=order) == ["2024-12-17 1 A 2 B"]
    assert tables(played("A,B", day="17.12.24") + "6.12.24,A,B")[0] == "2024-12-17 1 A 2 B"


@pytest.mark.parametrize(
    ("day", "clock", "moment"),
    [
        ("2024/03/06 8:30:12 PM GMT+1", "", "2024-03-06 20:30:12+01:00"),
        ("2024/03/06 8:30:12 PM GMT-3:30", "", "2024-03-06 20:30:12-03:30"),
        ("2024/03/06 8:30:12 PM EST", "", "2024-03-06 20:30:12-05:00"),
        (
            "Tue Mar 18 2025 19:45:00 GMT+0100 (Central European Standard Time)",
            "",
            "2025-03-18 19:45:00+01:00",
        ),
        ("Tue Mar 18 2025 19:45:00 GMT-0500 (GMT-05:00)", "", "2025-03-18 19:45:00-05:00"),
        ("2025-03-18T19:45:00.123456Z", "", "2025-03-18 19:45:00+00:00"),
        ("2025-03-18 1945", "", "2025-03-18 19:45:00"),
        ("18.03.2025 19.45", "", "2025-03-18 19:45:00"),
        *(
            ("2025-03-18", clock, "2025-03-18 20:30:00")
            for clock in (20.3, "20.30", "20,3", 2030, "8.30 pm", "20h30", 0.854166667)
        ),
        *(("2025-03-18", clock, "2025-03-18 20:00:00") for clock in (20, "8pm", "20h", "20 Uhr")),
    ],
)
def test_times_are_read_as_forms_programs_and_people_write_them(day, clock, moment):
    [table] = read(f"date;time;first;second\n{day};{clock};A;B")
    assert str(datetime.combine(*table.when)) == moment


def test_a_time_typed_as_a_number_in_a_workbook_is_read():
    [table] = read(workbook(["date", "time", "1st", "2nd"], [date(2024, 3, 6), 20.3, "A", "B"]))
    assert table.when.time == time(20, 30)


def test_a_date_that_has_lost_its_format_is_asked_about():
    def from_1904(book):
        book.epoch = CALENDAR_MAC_1904

    formatted, bare = (
        workbook(["date", "1st", "2nd"], [day, "A", "B"], edit=from_1904)
        for day in (date(2024, 3, 6), 43895)
    )
    assert tables(formatted) == [f"{DAY} 1 A 2 B"]
    for data in (bare, played("A,B", day=43895)):
        assert "could be 5 March 2020 or 6 March 2024" in str(refusal(read, data))
        assert tables(data, dates="1904") == [f"{DAY} 1 A 2 B"]
    assert tables(played("A,B", day=45357), dates="1900") == [f"{DAY} 1 A 2 B"]


@pytest.mark.parametrize("name", ["Ada 4", "Ada: 4", "Ada - 4", "Ada 4 pts", "Ada [4]", "1. Ada"])
def test_a_number_beside_a_new_name_is_refused_unless_namesakes_meet(name):
    text = rows(SEATS.strip(), f"1,{name},1", "1,Bo,2")
    assert f"the number in “{name}” may be a score" in str(refusal(read, text))
    assert tables(text, members={name}) == [f"{DAY} 1 {name} 2 Bo"]
    assert tables(text.replace("Bo", "Ada")) == [f"{DAY} 1 {name} 2 Ada"]


@pytest.mark.parametrize(
    ("marks", "role"), [(("yes", "no"), "won"), (("Won", ""), "won"), (("1", "2"), "place")]
)
def test_a_winner_under_an_unknown_heading_is_asked_about(marks, role):
    text = rows("date,name,score,outcome", f"A,10,{marks[0]}", f"B,4,{marks[1]}")
    assert "Column D (“outcome”) could say who won" in str(refusal(read, text))
    assert tables(text, columns={"D": role}) == [f"{DAY} 1 A 2 B"]
    assert tables(text, columns={"D": "ignore"}) == [f"{DAY} 1 B 2 A"]


def test_a_date_counts_for_the_rows_below_it_however_few_they_are():
    text = MATCHES + "".join(f"2024-03-0{day},A,B\n" for day in range(1, 7)) + ",B,A"
    assert tables(text)[-1] == f"{DAY} 1 B 2 A"


def test_a_date_and_time_that_are_merged_down_count_for_all_their_rows():
    text = (
        f"date,time,name,score\n{DAY},20:00,A,1\n,,B,2\n,21:00,C,1\n,,D,2\n2024-03-07,,A,1\n,,B,2"
    )
    assert [table.when.time for table in read(text)] == [time(20), time(21), None]


def test_points_with_no_places_are_asked_about():
    text = rows("date,table,name,points", "1,A,1", "1,B,3")
    assert refusal(read, text).asks == "wins"
    assert tables(text, wins="high") == [f"{DAY} 1 B 2 A"]


@pytest.mark.parametrize(
    ("header", "lines", "totals"),
    [
        ("score", ["4", "30"], [(4, 1), (30, 1)]),
        ("place,score", ["1,24", "2,31"], [(None, 1), (None, 1)]),
        ("score,turns", ["24,3", "31,3"], [(24, 3), (31, 3)]),
        ("place,score", ["1,3", "2,1"], [(None, 1), (None, 1)]),
        ("place,points", ["1,3", "2,5"], [(None, 1), (None, 1)]),
        ("place,mean_total", ["1,7.33", "2,9.0"], [(22, 3), (9, 1)]),
    ],
)
def test_a_score_is_kept_only_if_it_can_be_a_total(header, lines, totals):
    [table] = read(rows(f"date,name,{header}", f"A,{lines[0]}", f"B,{lines[1]}"))
    assert [(each.total, each.turns) for each in table.placings] == totals


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "The file is empty"),
        ("Ada,Bo\nCy,Di", "No heading is known"),
        ("name,place\nAda,1", "The file has no dates"),
        (f"date,name\n{DAY},Ada", "No column says who won"),
        (SEATS, "no results below the header on line 1"),
        (PLAIN.replace(f"{DAY},1,Bo", "soon,1,Bo"), "Line 3: “soon” is not a date"),
        (PLAIN.replace(f"{DAY},1,Bo", ",1,Bo"), "Line 3: the date is missing"),
        (PLAIN.replace("1,Bo", ",Bo"), "Line 3: the table is missing"),
        (PLAIN.replace("1,Bo", "#REF!,Bo"), "Line 3: the table is the spreadsheet's error"),
        (PLAIN.replace("Bo,2", ",2"), "Line 3: the name is missing"),
        (PLAIN.replace("Bo,2", "Bo,"), "the place is missing on line 3"),
        (PLAIN.replace("Bo,2", "Bo,DNF"), "Line 3: “DNF” is not a place"),
        (PLAIN.replace("Bo,2", "Bo,1"), "Line 2: this table's places are 1, 1, 2"),
        (PLAIN.replace("Bo,2", "Bo,4"), "Line 2: this table's places are 1, 2, 4"),
        (PLAIN.replace("Bo,2", "ADA,2"), "“Ada” sits twice at this table, on lines 2, 3"),
        (PLAIN.replace("Bo,2", "Lee, Bo,2"), "Line 3: a cell seems to have a comma"),
        (PLAIN + f"{DAY},3,Di,1", "Line 7: “Di” is alone at this table"),
        (rows("date,name,score", "A,4", "B,4"), "Line 2: the best score at this table is tied"),
        (
            rows("date,name,score", "A,4", 'B,"1,234"'),
            "Line 3: the score “1,234” could be thousands",
        ),
        (rows("date,name,score", *(f"P{n},{n}" for n in range(21))), "Line 2: 21 rows are at"),
        (played("A (4),B"), "Line 2: the number in “A (4)” may be a score"),
        (played("A,B - 9"), "Line 2: the number in “B - 9”"),
        (PLAIN.replace("Bo", "Bo & Di"), "Line 3: “Bo & Di” is more than one name"),
        (PLAIN + "date,table,place,name", "Line 7: this is a second header"),
        (f"{DAY},A,B\n{played('A,B')}", "Line 1: this is above the header on line 2"),
        (f"a,b,date\nA,B,{DAY}\n{played('A,B')}", "Line 2: this is above the header on line 3"),
        (rows("date,time,1st,2nd", "10:00-11:30,A,B"), "Line 2: “10:00-11:30” is not a time"),
        (played("A,B") + ",second,first\n", "Line 3: this is a second header"),
        (rows("date,time,1st,2nd", "12 min,A,B"), "Line 2: “12 min” is not a time"),
        (rows("date,winner,loser,loser 2", "A,B,C"), "Column D (“loser 2”) could name another"),
        (rows("date,1st,2nd,guest", "A,B,C", "C,A,"), "Column D (“guest”) could name another"),
        (rows("date,name,score", "A,2.000", "B,4"), "Line 2: the score “2.000” could be thousands"),
        (rows("date,player 1,player 2,winner", "A,B,C"), "Line 2: the winner is not one of"),
        (rows("date,player 1,player 2,winner", "A,B,"), "this one has none"),
        (rows("date,name,won", "A,x", "B,x"), "this table's places are 1, 1"),
        (played("A,,C"), "Line 2: a place is empty"),
        (played("A/B,C"), "Line 2: this table's places are 1, 1, 3"),
        (played("A,B", day="2024-02-30"), "Line 2: “2024-02-30” is not a date"),
        (played("A,B", day="6 March"), "Line 2: “6 March” is not a date"),
        (
            f"{MATCHES}13/1/2024,A,B\n14/1/2024,A,B\n1/15/2024,A,B",
            "Line 4: “1/15/2024” cannot be read like",
        ),
    ],
)
def test_a_fault_is_named_once_with_its_line(text, fault):
    [found] = refusal(read, text).faults
    assert fault in found


@pytest.mark.parametrize(
    ("text", "choices", "asks"),
    [
        (
            rows("Date,Ada,Bo,Cy,Total", "4,9,9,22", "12,,0,12"),
            {"columns": dict.fromkeys("BCD", "player_score")},
            "columns",
        ),
        (
            rows("Date,Ada,Bo,Cy,Winner", "9,9,9,Ada", "12,-,0,"),
            {"columns": dict.fromkeys("BCD", "player_score")},
            "columns",
        ),
        (rows("Date,P1,P2,P3,Winner", "Bo,Ada,Cy,ada", "Ada,Cy,,Cy"), {}, ""),
        (
            rows(
                "Date,Player 1,Player 2,Player 3,Score 3,Score 2,Score 1",
                "Ada,Bo,Cy,9,9,4",
                "Ada,Cy,,,0,7",
            ),
            {},
            "",
        ),
        (
            rows("Date,Players,Winner", '"Ada, Bo & Cy",Ada', "Ada v Cy,Cy"),
            {"columns": {"C": "winner"}, "commas": "list"},
            "columns",
        ),
        (rows("Date,Game,Player,W/L", "1,Ada,W", "1,Bo,L", "1,Cy,", "2,Ada,L", "2,Cy,W"), {}, ""),
        (
            rows("Date,Game,Player,Champion", "1,Ada,Ada", "1,Bo,", "1,Cy,", "2,Ada,Cy", "2,Cy,"),
            {"columns": {"D": "winner"}},
            "columns",
        ),
        (rows("date,winner,loser", 'Ada,"Bo, Cy"', "Cy,Ada"), {"commas": "list"}, "commas"),
        (rows("date,winner,loser", 'Ada,"Bo\nCy"', "Cy,Ada"), {"commas": "list"}, "commas"),
        (
            rows("date,winner,runner up,loser", "Ada,Bo,Cy", "Cy,Ada,"),
            {"columns": dict.fromkeys("CD", "2nd")},
            "columns",
        ),
        (
            rows(
                "Pvm;Kuka;Sija;Erä".replace(";", ","),
                "Ada,1,a",
                "Bo,2,a",
                "Cy,2,a",
                "Cy,1,b",
                "Ada,2,b",
            ),
            {"header": "1", "columns": {"A": "date", "Kuka": "name", "C": "place", "D": "table"}},
            "header",
        ),
        (
            rows("date,lane,name,score", "a,Ada,4", "a,Bo,9", "a,Cy,9", "b,Cy,0", "b,Ada,9"),
            {"columns": {"lane": "table"}},
            "columns",
        ),
        (
            rows(
                "date,table,name,score",
                "1,Ada,90",
                "1,Bo,40",
                "1,Cy,40",
                "2,Cy,12 000",
                "2,Ada,500",
            ),
            {"wins": "high"},
            "wins",
        ),
    ],
)
def test_a_shape_is_read_by_its_headings_or_else_once_it_is_asked_about(text, choices, asks):
    if asks:
        assert refusal(read, text).asks == asks
    assert tables(text, **choices) == TWO


def test_a_player_and_an_opponent_are_one_match_and_never_two_rows_of_one():
    text = rows("Date,Player,Opponent,Result", "Ada,Bo,W", "Cy,Di,L")
    assert refusal(read, text).asks == "columns"
    assert tables(text, columns={"C": "name"}) == [f"{DAY} 1 Ada 2 Bo", f"{DAY} 1 Di 2 Cy"]
    mirrored = text.replace("Cy,Di", "Bo,Ada")
    assert "listed twice" in str(refusal(read, mirrored, columns={"C": "name"}))


@pytest.mark.parametrize("gap", [",,", "date,name,score", "Total,,13"])
def test_tables_that_a_gap_parts_are_asked_about_unless_their_places_tell(gap):
    text = rows("date,name,score", "A,1", "B,2") + rows(gap, "C,1", "D,3")
    assert refusal(read, text).asks == "gaps"
    two = [f"{DAY} 1 A 2 B", f"{DAY} 1 C 2 D"]
    assert tables(text, gaps="split") == two
    placed = text.replace("score", "place")
    assert tables(placed.replace("D,3", "D,2")) == two
    assert tables(placed.replace("C,1", "C,4")) == [f"{DAY} 1 A 2 B 3 D 4 C"]
    assert tables(text.replace("C,1", "C,4"), gaps="join") == [f"{DAY} 1 A 2 B 3 D 4 C"]


def test_a_date_that_is_written_once_for_each_table_parts_them_too():
    text = f"date,name,score\n{DAY},A,1\n,B,2\n{DAY},C,3\n,D,4"
    assert refusal(read, text).asks == "gaps"


def test_a_winners_mark_does_not_show_where_a_match_starts():
    text = rows("date,name,won", "A,x", "B,", "C,", "A,x", "D,")
    assert "sits twice" in str(refusal(read, text))


@pytest.mark.parametrize("names", ["ABAB", "ABABCDCD"])
def test_scores_alone_do_not_show_where_a_match_starts(names):
    text = rows("date,name,score", *(f"{name},{n}" for n, name in enumerate(names)))
    assert "sits twice" in str(refusal(read, text))


def test_nothing_is_said_to_win_where_places_and_scores_are_unrelated():
    text = rows(
        "date,table,name,place,score", "1,A,1,9", "1,B,2,4", "2,A,1,7", "2,B,2,3", "2,C,3,12"
    )
    assert "highest" not in notes(text)
    assert "not kept as totals, since they do not follow the places" in notes(text)


def test_a_mangled_file_is_read_or_refused():
    rng, outcomes = Random(4), set()
    texts = [text for text in SHAPES.values() if isinstance(text, str)]
    texts.append(played("A,B", day="16/3/24 8:30pm+01:00"))
    for _ in range(300):
        try:
            outcomes.add(bool(read(mangled(rng.choice(texts).encode(), rng))))
        except BadSheet as bad:
            outcomes.add(all(map(is_plain_text, bad.faults)) and "refused")
    assert outcomes == {True, "refused"}
