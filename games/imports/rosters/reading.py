"""From a file, however it was saved, to the people on it. No database is involved."""

import re
from collections import defaultdict
from collections.abc import Iterator

from games.imports.rosters.columns import Columns, columns_of, merit
from games.imports.rosters.notes import notes_on
from games.imports.rosters.roster import LIMITS, MOST_MEMBERS, Entry, Roster
from games.imports.sheets import cells
from games.imports.sheets.delimited import ANOTHER_COLUMN, SPLIT_NAME
from games.imports.sheets.name_columns import names_question
from games.imports.sheets.opening import open_sheet
from games.imports.sheets.sheet import (
    BadCell,
    BadSheet,
    Choices,
    Fault,
    Row,
    Sheet,
    TooLarge,
    quoted,
    refuse_any,
)
from games.models import Membership
from players.core.pauses import with_pauses
from players.names import name_key, reference_key

ROLE_AFTER_A_NAME = re.compile(r"[,;|] *\"?(player|scorekeeper)\"?([,;|]|$)", re.IGNORECASE)


def read_roster(data: bytes, choices: Choices | None = None) -> Roster:
    choices = choices or Choices()
    with open_sheet(data, merit, LIMITS, choices) as sheet:
        columns = columns_of(sheet, choices.names)
        sheet.questions.append(names_question(columns.header, columns.rows, columns.names))
        entries = _entries(sheet, columns)
        return Roster(entries, list(notes_on(sheet, columns, entries)), sheet.questions)


def _entries(sheet: Sheet, columns: Columns) -> list[Entry]:
    entries: list[Entry] = []
    faults: list[Fault] = []
    for row in with_pauses(columns.rows):
        try:
            if _is_a_member(row, columns):
                entries.append(_entry(sheet, row, columns))
        except BadCell as fault:
            faults.append((row.line, str(fault)))
        if len(entries) + len(faults) > MOST_MEMBERS:
            raise TooLarge(LIMITS.too_long)
    refuse_any([*faults, *_clashes(entries)])
    if not entries:
        below = f" below the header on line {columns.header.line}" if columns.header else ""
        raise BadSheet(f"There are no names{below}.")
    return entries


def _is_a_member(row: Row, columns: Columns) -> bool:
    name = " ".join(row.at(at) for at in columns.names)
    if cells.is_blank(name + row.at(columns.role) + row.at(columns.reference)):
        return False
    if cells.is_total(name) or (
        cells.is_total(cells.first_filled(row)) and not any(map(str.isalpha, name))
    ):
        return False
    header, first = columns.header, columns.names[0]
    if header and cells.keyword(row.at(first)) in ("name", cells.keyword(header.at(first))):
        # A printed list repeats its header on each page.
        read = [*columns.names, columns.role, columns.reference]
        if any(cells.keyword(row.at(at)) != cells.keyword(header.at(at)) for at in read):
            raise BadCell("this is a second header, unlike the first. Keep one.")
        return False
    return True


def _entry(sheet: Sheet, row: Row, columns: Columns) -> Entry:
    parts = [row.at(at) for at in columns.names]
    if row.line in sheet.overfull:
        parts = [SPLIT_NAME]
    elif len(row.cells) == 1 and ROLE_AFTER_A_NAME.search(row.cells[0]):
        parts = [ANOTHER_COLUMN]
    name = cells.name_in(sheet, *parts)
    role = cells.keyword(cells.text_in(row.at(columns.role), "role"))
    reference = cells.reference_in(sheet, row.at(columns.reference))
    return Entry(row.line, name, role if role in Membership.Role.values else "", reference)


def _clashes(entries: list[Entry]) -> Iterator[Fault]:
    """Rows that could be one person twice, or two people."""
    by_reference: dict[str, Entry] = {}
    by_name: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        namesakes = by_name[name_key(entry.name)]
        first = by_reference.setdefault(reference_key(entry.reference), entry)
        if entry.reference and first is not entry:
            yield (
                entry.line,
                (
                    f"the reference {quoted(entry.reference)} is also that of {quoted(first.name)} "
                    f"on line {first.line}. Give each person one row, and a reference of their own."
                ),
            )
        elif namesakes and not (entry.reference and namesakes[0].reference):
            yield (
                entry.line,
                (
                    f"{quoted(entry.name)} is also on line {namesakes[0].line}. If they are two "
                    "people, give each a reference. If not, delete one row."
                ),
            )
        namesakes.append(entry)
