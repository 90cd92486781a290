"""From a file, however it was saved, to the matches in it. No database is involved."""

from collections.abc import Container

from games.imports.results.columns import SHAPES, Columns, columns_of, merit
from games.imports.results.dates import ORDERS, Dates
from games.imports.results.match_rows import tables_in_match_rows
from games.imports.results.rows import result_rows
from games.imports.results.scoring import scoring_of, tables_of
from games.imports.results.seat_rows import LABELS, seats_by_table
from games.imports.results.tables import LIMITS, MOST_MATCHES, Results, Table
from games.imports.sheets.cells import encoding_notes
from games.imports.sheets.header import unread_columns
from games.imports.sheets.name_columns import names_question
from games.imports.sheets.opening import open_sheet
from games.imports.sheets.sheet import (
    BadSheet,
    Choices,
    Limits,
    Sheet,
    TooLarge,
    refuse_any,
)


def read_results(
    data: bytes,
    choices: Choices | None = None,
    members: Container[str] = (),
    limits: Limits = LIMITS,
) -> Results:
    """`members` has the `name_key` of each member, so that “Bo & Co” is not taken for two."""
    choices = choices or Choices()
    with open_sheet(data, merit, limits, choices) as sheet:
        columns = columns_of(sheet, choices.names)
        if not columns.places:
            sheet.questions.append(names_question(columns.header, sheet.rows, columns.names))
            if not columns.names:
                missing = f"Line {columns.header.line}: no column is headed “name”. {SHAPES}"
                raise BadSheet(missing, asks=sheet.questions.pop())
        notes = list(
            unread_columns(columns.header, {*columns.at.values(), *columns.names, *columns.places})
        )
        tables = _tables(sheet, columns, choices, members, notes)
        if not tables:
            raise BadSheet(f"There are no results below the header on line {columns.header.line}.")
        if len(tables) > MOST_MATCHES:
            raise TooLarge(LIMITS.too_long)
        names = (placing.person.name for table in tables for placing in table.placings)
        return Results(tables, [*encoding_notes(sheet, names), *notes], sheet.questions)


def _tables(
    sheet: Sheet, columns: Columns, choices: Choices, members: Container[str], notes: list[str]
) -> list[Table]:
    rows = result_rows(sheet, columns, notes)
    dates = Dates(rows, columns.at["date"], choices.dates)
    sheet.questions.extend(dates.questions)
    if dates.questions:
        notes.append(f"Dates are read as {ORDERS[dates.order].lower()}.")
    if columns.places:
        tables, faults = tables_in_match_rows(sheet, columns, rows, dates, members)
    else:
        if not columns.at.keys() & set(LABELS):
            notes.append("No column is headed “table”, so each date and time is one table.")
        seats, faults = seats_by_table(sheet, columns, rows, dates)
        scoring = scoring_of(seats, columns, choices.wins)
        sheet.questions.extend(scoring.questions)
        notes += scoring.notes()
        tables, more_faults = tables_of(seats, scoring)
        faults += more_faults
    refuse_any(faults)
    return tables
