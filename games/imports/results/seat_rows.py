"""A file with a row for each seat: reading the rows, and gathering those of one table."""

from collections import defaultdict
from decimal import Decimal
from functools import cache
from typing import NamedTuple
from uuid import UUID

from games.imports.results.columns import Columns
from games.imports.results.dates import Dates
from games.imports.results.outcomes import number_in, place_in, total_with_mean
from games.imports.results.rows import Terms, terms_of
from games.imports.results.tables import Person, When
from games.imports.sheets.cells import name_in, plain_number, reference_in, text_in
from games.imports.sheets.delimited import SPLIT_NAME
from games.imports.sheets.sheet import BadCell, DateCell, Fault, Row, Sheet
from players.core.pauses import with_pauses
from players.names import reference_key

LABELS = ("round", "table", "match", "match_id")


class SeatRow(NamedTuple):
    line: int
    terms: Terms
    match_id: UUID | None
    person: Person
    place: int | None
    score: Decimal | None
    turns: int | None
    #: A total and its turns, from an export's mean total.
    exported: tuple[int, int] | None


def seats_by_table(
    sheet: Sheet, columns: Columns, rows: list[Row], dates: Dates
) -> tuple[list[list[SeatRow]], list[Fault]]:
    """A table with a bad row is left out, so that the one slip is not reported twice."""
    tables: dict[tuple[When, tuple[str, ...]], list[SeatRow]] = defaultdict(list)
    faults, spoiled = [], set()
    people = _People(sheet, columns)
    labels = [columns.at[each] for each in LABELS if each in columns.at]
    for row in with_pauses(rows):
        label: tuple[str, ...] = ()
        when = None
        try:
            label = tuple(_label(row.at(at)) for at in labels)
            terms = terms_of(row, columns, dates)
            when = terms.when
            if labels and not any(label):
                raise BadCell("the table is missing. Fill it in.")
            tables[when, label].append(_seat(row, columns, terms, people.on(row)))
        except BadCell as fault:
            faults.append((row.line, str(fault)))
            spoiled.add((when, label if any(label) else None))
    whole = (
        seats
        for (when, label), seats in tables.items()
        if not spoiled & {(when, label), (None, label), (when, None), (None, None)}
    )
    return [table for seats in whole for table in _sittings(seats)], faults


def _seat(row: Row, columns: Columns, terms: Terms, person: Person) -> SeatRow:
    def number(meaning: str) -> Decimal | None:
        cell = columns.cell(row, meaning)
        return number_in(cell, meaning.replace("_", " ")) if cell else None

    place, turns, mean = place_in(columns.cell(row, "place")), number("turns"), number("mean_total")
    score = number("score" if "score" in columns.at else "points")
    if place is None and score is None:
        missing = "place" if "place" in columns.at else "score"
        raise BadCell(f"the {missing} is missing. Fill it in, or delete the row.")
    if turns is not None and (turns < 1 or turns % 1):
        raise BadCell("the turns are a whole number, from 1.")
    exported = None if mean is None else total_with_mean(mean)
    match_id = _id_in(columns.cell(row, "match_id"))
    return SeatRow(
        row.line, terms, match_id, person, place, score, int(turns) if turns else None, exported
    )


def _sittings(seats: list[SeatRow]) -> list[list[SeatRow]]:
    """A table's number may be used again on one day: then their order tells its matches apart."""
    runs: list[list[SeatRow]] = []
    for seat in seats:
        if seat.place == 1 or not runs:
            runs.append([])
        runs[-1].append(seat)
    sits_again = len({seat.person for seat in seats}) < len(seats)
    if sits_again and all(len(run) > 1 and run[0].place == 1 for run in runs):
        return runs
    # Unless each match is listed from its winner down, it takes the same people in them all.
    rows_of: dict[Person, list[SeatRow]] = defaultdict(list)
    for seat in seats:
        rows_of[seat.person].append(seat)
    if len(rows_of) > 1 and len({len(rows) for rows in rows_of.values()}) == 1:
        return [list(sitting) for sitting in zip(*rows_of.values(), strict=True)]
    return [seats]


class _People:
    """Gives one and the same `Person` for each way of typing a name."""

    def __init__(self, sheet: Sheet, columns: Columns) -> None:
        self.sheet, self.columns = sheet, columns
        self.by_key: dict[object, Person] = {}
        self.in_cells = cache(self._in_cells)

    def on(self, row: Row) -> Person:
        cell = self.columns.cell
        name = [row.at(at) for at in self.columns.names]
        if row.line in self.sheet.overfull:
            name = [SPLIT_NAME]
        elif cell(row, "league_name").strip() and _id_in(cell(row, "player_id")):
            name = [cell(row, "league_name")]
        return self.in_cells(cell(row, "player_id"), cell(row, "reference"), *name)

    def _in_cells(self, id: str, reference: str, *name: str) -> Person:
        person = Person(name_in(self.sheet, *name), reference_in(self.sheet, reference), _id_in(id))
        return self.by_key.setdefault(person.key, person)


def _label(cell: str) -> str:
    # A spreadsheet turns a table called 1-2 into a date, and always the same one.
    text = cell.iso if isinstance(cell, DateCell) else text_in(cell, "table")
    return reference_key(plain_number(text))


def _id_in(cell: str) -> UUID | None:
    try:
        return UUID(cell.strip()) if cell else None
    except ValueError:
        return None
