"""From a file, however it was saved, to the people on it. No database is involved."""

from collections import defaultdict
from collections.abc import Iterator

from games.leagues.imports.rosters.roster import (
    LARGEST_FILE,
    MOST_MEMBERS,
    BadRoster,
    Entry,
    Roster,
    Row,
    quoted,
    too_long,
)
from games.leagues.imports.sheets import cells
from games.leagues.imports.sheets.delimited import rows_in_text
from games.leagues.imports.sheets.encoding import decoded
from games.leagues.imports.sheets.header import HEADINGS, columns_of, headings
from games.leagues.imports.sheets.workbook import rows_in_workbook

Fault = tuple[int, str]


def read_roster(data: bytes) -> Roster:
    """The kind of file is told from its content, since its name often misleads."""
    if len(data) > LARGEST_FILE:
        raise BadRoster(
            f"A roster's file may be up to {LARGEST_FILE >> 20} MB. "
            "Copy the roster's columns into a new file."
        )
    if data.startswith(b"PK\x03\x04"):
        return _roster(rows_in_workbook(data), guessed_encoding=False)
    text, guessed = decoded(data)
    return _roster(rows_in_text(text), guessed)


def _roster(rows: list[Row], guessed_encoding: bool) -> Roster:
    header, *below = rows
    columns = columns_of(header)
    entries: list[Entry] = []
    faults: list[Fault] = []
    nameless = []
    for row in below:
        name, role, reference = (_cell(row, columns.get(heading)) for heading in HEADINGS)
        if cells.is_blank(name + role + reference):
            nameless += [] if cells.is_blank("".join(row.cells)) else [row.line]
        elif cells.keyword(name) == "name":
            # A printed list repeats its header on each page.
            if any(cells.keyword(_cell(row, at)) != heading for heading, at in columns.items()):
                faults.append((row.line, "this is a second header, unlike the first. Keep one."))
        else:
            try:
                entries.append(_entry(row.line, name, role, reference, guessed_encoding))
            except cells.BadCell as fault:
                faults.append((row.line, str(fault)))
        if len(entries) + len(faults) > MOST_MEMBERS:
            raise too_long()
    if faults := sorted([*faults, *_clashes(entries)]):
        raise BadRoster(*(f"Line {line}: {fault}" for line, fault in faults))
    if not entries:
        raise BadRoster(f"There are no names below the header on line {header.line}.")
    return Roster(entries, list(_notes(header, below, nameless)))


def _cell(row: Row, column: int | None) -> str:
    return row.cells[column] if column is not None and column < len(row.cells) else ""


def _entry(line: int, name: str, role: str, reference: str, guessed_encoding: bool) -> Entry:
    return Entry(
        line,
        cells.name_in(name, guessed_encoding),
        cells.role_in(role),
        cells.reference_in(reference, guessed_encoding),
    )


def _clashes(entries: list[Entry]) -> Iterator[Fault]:
    """Rows that could be one person twice, or two people."""
    by_reference: dict[str, Entry] = {}
    by_name: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        namesakes = by_name[cells.name_key(entry.name)]
        first = by_reference.setdefault(cells.reference_key(entry.reference), entry)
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


def _notes(header: Row, below: list[Row], nameless: list[int]) -> Iterator[str]:
    others = [
        quoted(cells.tidied(cell))
        for cell, heading in zip(header.cells, headings(header), strict=True)
        if heading and heading not in HEADINGS
    ]
    if others:
        yield f"Columns that are not imported: {_some(others)}."
    for row in below:
        if unheaded := [c for at, c in enumerate(row.cells) if c.strip() and not _cell(header, at)]:
            yield (
                "Cells with no heading above them are not imported, "
                f"such as {quoted(unheaded[0])} on line {row.line}."
            )
            break
    if nameless:
        yield f"Lines passed over, as they have no name: {_some(list(map(str, nameless)))}."


def _some(items: list[str], most: int = 20) -> str:
    return ", ".join(items[:most]) + (f" and {len(items) - most} more" if items[most:] else "")
