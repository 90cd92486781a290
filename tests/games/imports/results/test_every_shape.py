"""Random results, written in each shape and form, are read as the same matches or not at all."""

import csv
import io
from datetime import date, timedelta
from random import Random

import pytest

from games.imports.columns import EXPORT_ROLES, RESULTS_ROLES
from games.imports.sheets import BadSheet
from games.rules.places import places_fault
from tests.games.imports.files import ods, workbook
from tests.games.imports.results.sheets import read

NAMES = ["Ada", "Bo Marsh", "Zoë", "O’Neil", "Jiří", "佐藤", "Di", "Ed Lee"]
#: How a day is written, and the answer that says so.
DATES = {
    "%Y-%m-%d": "ymd",
    "%d/%m/%Y": "dmy",
    "%m/%d/%y": "mdy",
    "%y-%m-%d": "ymd",
    "%d %b %y": "dmy",
}


def results(rng):
    """Each match is its day, and each player's score in the order of their seats."""
    day = date(2024, 1, 1) + timedelta(days=rng.randrange(300))
    for _ in range(rng.randint(1, 6)):
        day += timedelta(days=rng.choice([0, 0, 7]))
        names = rng.sample(NAMES, rng.randint(2, 4))
        yield day, dict(zip(names, rng.sample(range(31), len(names)), strict=True))


def ranked(scores):
    return sorted(scores, key=scores.get)


def padded(cells):
    return [*cells, *[""] * (4 - len(cells))]


def places(matches):
    yield ["Date", "Table", "Name", "Place"]
    for number, (day, scores) in enumerate(matches, 1):
        yield from ([day, number, name, ranked(scores).index(name) + 1] for name in scores)


def scores_under_an_unknown_heading(matches):
    yield ["Date", "Lane", "Player", "Score"]
    for number, (day, scores) in enumerate(matches, 1):
        yield from ([day, number, *seat] for seat in scores.items())


def scores_between_gaps(matches):
    yield ["Date", "Player", "Score"]
    for day, scores in matches:
        yield from [*([day, *seat] for seat in scores.items()), []]


def merged_cells(matches):
    yield ["Date", "Time", "Player", "Score"]
    for number, (day, scores) in enumerate(matches):
        for seat, cells in enumerate(scores.items()):
            yield ["", "", *cells] if seat else [day, f"20:{number:02}", *cells]


def a_mark_for_the_winner(matches):
    yield ["Date", "Game", "Player", "Score", "Winner"]
    for number, (day, scores) in enumerate(matches, 1):
        yield from (
            [day, number, n, 100 - s, "x" * (n == ranked(scores)[0])] for n, s in scores.items()
        )


def a_column_for_each_place(matches):
    yield ["Date", "1st", "2nd", "3rd", "4th"]
    yield from ([day, *padded(ranked(scores))] for day, scores in matches)


def a_column_for_each_player(matches):
    yield ["Date", *NAMES]
    yield from ([day, *(scores.get(name, "") for name in NAMES)] for day, scores in matches)


def players_and_scores(matches):
    yield ["Date", *(f"{word} {n}" for word in ("Player", "Score") for n in range(1, 5))]
    yield from ([day, *padded(scores), *padded(scores.values())] for day, scores in matches)


def players_and_a_winner(matches):
    yield ["Date", *(f"Player {n}" for n in range(1, 5)), "Winner"]
    yield from ([day, *padded(scores), ranked(scores)[0]] for day, scores in matches)


#: Each shape, with the answers that its owner would give.
SHAPES = {
    places: {},
    scores_under_an_unknown_heading: {"columns": {"Lane": "table"}},
    scores_between_gaps: {"gaps": "split"},
    merged_cells: {},
    a_mark_for_the_winner: {"columns": {"Winner": "won"}},
    a_column_for_each_place: {},
    a_column_for_each_player: {"columns": dict.fromkeys(NAMES, "player_score")},
    players_and_scores: {},
    players_and_a_winner: {},
}


def saved(rows, form, rng):
    """The file, and the answers that it needs."""
    if form == "xlsx":
        return workbook(*([cell if cell != "" else None for cell in row] for row in rows)), {}
    pattern = rng.choice(list(DATES))
    rows = [
        [cell.strftime(pattern) if isinstance(cell, date) else str(cell) for cell in row]
        for row in rows
    ]
    if form == "ods":
        return ods(*(row or [""] for row in rows)), {"dates": DATES[pattern]}
    text, encoding = io.StringIO(), rng.choice(["utf-8", "utf-8-sig", "utf-16", "gb18030"])
    quoting, ends = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]), rng.choice(["\n", "\r\n"])
    writer = csv.writer(text, delimiter=rng.choice(",;\t"), quoting=quoting, lineterminator=ends)
    width = max(map(len, rows))
    writer.writerows([*row, *[""] * (width - len(row))] for row in rows)
    return text.getvalue().encode(encoding), {
        "dates": DATES[pattern],
        "encoding": encoding.removesuffix("-sig"),
    }


def matches_in(data, **choices):
    return [
        (t.when.day, {p.person.name: p.place for p in t.placings}) for t in read(data, **choices)
    ]


@pytest.mark.parametrize("shape", SHAPES)
def test_it_is_read_right_or_refused_and_read_right_once_answered(shape):
    rng, read_unasked = Random(shape.__name__), 0
    for form in ["xlsx", "ods", *["csv"] * 60]:
        matches = list(results(rng))
        rows = [
            *rng.choice([[], [["Tuesday club"], []]]),
            *shape(matches),
            *rng.choice([[], [["Total"]]]),
        ]
        data, answers = saved(rows, form, rng)
        last = 2 if shape is players_and_a_winner else 4
        expected = [
            (day, {n: min(at, last) for at, n in enumerate(ranked(s), 1)}) for day, s in matches
        ]
        assert matches_in(data, **answers, **SHAPES[shape]) == expected, rows
        try:
            unasked = matches_in(data)
        except BadSheet as bad:
            asks = bad.asks
        else:
            assert unasked == expected, rows
            read_unasked, asks = read_unasked + 1, "nothing"
        assert asks, rows
    assert read_unasked or SHAPES[shape]


def test_any_roles_for_any_columns_give_matches_or_a_refusal():
    rng, outcomes = Random(7), set()
    for _ in range(400):
        rows = list(rng.choice(list(SHAPES))(list(results(rng))))
        data, answers = saved(rows, "csv", rng)
        letters = rng.sample("ABCDE"[: len(rows[0])], rng.randint(1, 3))
        columns = {letter: rng.choice([*RESULTS_ROLES, *EXPORT_ROLES]) for letter in letters}
        header = rng.choice(["", "", "", "0", "2"])
        try:
            for _, placed in matches_in(data, columns=columns, header=header, **answers):
                assert not places_fault(list(placed.values())), (rows, columns)
            outcomes.add("read")
        except BadSheet:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}
