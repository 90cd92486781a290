"""What was guessed or passed over in a roster, for its owner to check."""

from collections.abc import Iterator

from games.imports.rosters.columns import ROLE_WORDS, Columns
from games.imports.rosters.roster import Entry
from games.imports.sheets.cells import encoding_notes, is_blank, keyword, tidied
from games.imports.sheets.header import letter_of, meanings_in, unread_columns
from games.imports.sheets.name_columns import NAME_HEADINGS
from games.imports.sheets.sheet import Sheet, on_lines, quoted, some_of


def notes_on(sheet: Sheet, columns: Columns, entries: list[Entry]) -> Iterator[str]:
    yield from encoding_notes(sheet, (entry.name for entry in entries))
    yield from _on_columns(columns)
    lines = {entry.line for entry in entries}
    roles = (tidied(row.at(columns.role)) for row in columns.rows if row.line in lines)
    if others := [
        r for r in dict.fromkeys(roles) if not is_blank(r) and keyword(r) not in ROLE_WORDS
    ]:
        yield (
            f"Roles other than “player” and “scorekeeper” are left out: "
            f"{some_of(map(quoted, others))}. A new member with one becomes a player."
        )
    unread = (row for row in columns.rows if row.line not in lines)
    if nameless := [row.line for row in unread if not is_blank("".join(row.cells))]:
        yield f"Passed over, as naming no member: {on_lines(nameless)}."


def _on_columns(columns: Columns) -> Iterator[str]:
    header = columns.header
    if columns.guessed:
        letters = " and ".join(map(letter_of, columns.names))
        yield f"No column is headed “name”, so the names are taken from column {letters}."
        if header:
            yield (
                f"Line {header.line}, {quoted(tidied(header.at(columns.names[0])))}, is taken for "
                "a heading. If it is a member, add a first row that says “name”."
            )
    elif header:
        if [keyword(header.at(at)) for at in columns.names] != ["name"]:
            headings = " and ".join(quoted(tidied(header.at(at))) for at in columns.names)
            yield f"The names are taken from {headings}."
        meanings = meanings_in(header, NAME_HEADINGS)
        if [meanings[at] for at in columns.names if at < len(meanings)] in (["given"], ["family"]):
            yield "That may be only half of each name."
        yield from unread_columns(header, {*columns.names, columns.role, columns.reference})
        for row in columns.rows:
            if unheaded := [c for at, c in enumerate(row.cells) if c.strip() and not header.at(at)]:
                yield (
                    "Cells with no heading above them are not imported, "
                    f"such as {quoted(unheaded[0])} on line {row.line}."
                )
                break
