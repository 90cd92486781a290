"""A file with a row for each match: date, first, second, third…"""

import re
from collections.abc import Container, Iterator

from games.imports.results.columns import Columns
from games.imports.results.dates import Dates
from games.imports.results.rows import terms_of
from games.imports.results.tables import CROWD, Person, Placing, Table
from games.imports.sheets.cells import is_blank, name_in
from games.imports.sheets.delimited import SPLIT_NAME
from games.imports.sheets.sheet import BadCell, Fault, Row, Sheet, Unreadable, quoted
from games.rules.places import places_fault
from players.core.pauses import with_pauses
from players.names import name_key

#: Between the names of those who share a place.
AND = re.compile(r"(?<=\S)\s*[/&=+;]\s*(?=\S)|\sand\s")


def tables_in_match_rows(
    sheet: Sheet, columns: Columns, rows: list[Row], dates: Dates, members: Container[str]
) -> tuple[list[Table], list[Fault]]:
    """`members` has the keys of names that are whole, even if they have an “&” in them."""
    tables, faults = [], []
    people: dict[object, Person] = {}
    for row in with_pauses(rows):
        try:
            when, variant, ranked, voided = terms_of(row, columns, dates)
            placings = tuple(
                each._replace(person=people.setdefault(each.person.key, each.person))
                for each in _placings(sheet, columns, row, members)
            )
            tables.append(Table(row.line, when, placings, variant, ranked, voided))
        except BadCell as fault:
            faults.append((row.line, str(fault)))
    return tables, faults


def _placings(sheet: Sheet, columns: Columns, row: Row, members: Container[str]) -> list[Placing]:
    if row.line in sheet.overfull:
        raise BadCell(f"a name {SPLIT_NAME}")
    placings: list[Placing] = []
    for column_place, column in enumerate(columns.places, 1):
        if is_blank(cell := row.at(column)) or cell.strip().lower() == "n/a":
            continue
        place = len(placings) + 1
        if place < column_place:
            empty = quoted(columns.header.at(columns.places[column_place - 2]))
            raise BadCell(
                f"{empty} is empty, but a later place is not. Fill it in, or move them up."
            )
        names = _names_in(sheet, cell, members)
        placings += [Placing(row.line, Person(name), place) for name in names]
    if fault := places_fault([each.place for each in placings]):
        raise BadCell(f"{quoted(row.at(columns.places[0]))} is more than one name. {fault}")
    return placings


def _names_in(sheet: Sheet, cell: str, members: Container[str]) -> Iterator[str]:
    is_whole = isinstance(cell, Unreadable) or cell.lstrip().startswith(("#", "=", "'"))
    parts = (
        [cell]
        if is_whole or not AND.search(cell) or name_key(cell) in members
        else AND.split(cell, CROWD)
    )
    return (name_in(sheet, part) for part in parts)
