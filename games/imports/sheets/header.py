"""Finding the row that names the columns, under whatever title stands above it."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import islice

from games.imports.sheets.cells import keyword, tidied
from games.imports.sheets.sheet import BadSheet, Merit, Row, Sheet, quoted, some_of
from players.core.pauses import with_pauses

#: How many rows that hold something are searched.
DEEPEST_HEADER = 50
#: As in “Name (required)” and “Date [dd/mm]”.
ASIDE = re.compile(r"(?<=\S)\s*[(\[（][^()\[\]]*[)\]）]\s*$")  # noqa: RUF001


def vocabulary(**meanings: str) -> dict[str, str]:
    """From each of the headings, which are given with commas between, to what it means."""
    return {
        keyword(word): meaning for meaning, words in meanings.items() for word in words.split(",")
    }


def meanings_in(row: Row, known: Mapping[str, str]) -> list[str]:
    """For each cell, what it means as a heading, or nothing."""
    plain = [known.get(keyword(cell), "") if cell else "" for cell in row.cells]
    loose = [known.get(keyword(ASIDE.sub("", tidied(cell))), "") for cell in row.cells]
    # “Name (parent)” is not the name where “Name” stands beside it.
    return [
        sure or ("" if maybe in plain else maybe) for sure, maybe in zip(plain, loose, strict=True)
    ]


def rank(header: Row, merit: Merit) -> tuple[int, ...]:
    """The likeliest header has the most merit, then comes first, then is widest."""
    return *(merit(header) or ()), -header.line, len(header.cells)


def find_header(rows: Iterable[Row], merit: Merit) -> Row | None:
    filled = islice((row for row in rows if any(row.cells)), DEEPEST_HEADER)
    return max(filter(merit, with_pauses(filled)), key=lambda row: rank(row, merit), default=None)


def only_column(header: Row, meanings: list[str], meaning: str) -> int | None:
    found = [at for at, each in enumerate(meanings) if each == meaning]
    if len(found) > 1:
        raise BadSheet(
            f"Line {header.line}: more than one column is headed “{meaning}”, or means that. "
            "Give the others another heading, or delete them."
        )
    return found[0] if found else None


def no_header(sheet: Sheet, missing: str, advice: str) -> BadSheet:
    first = next((row for row in sheet.rows if tidied("".join(row.cells))), None)
    if first is None:
        return BadSheet("The file is empty.")
    reads = quoted(tidied(" ".join(getattr(cell, "iso", cell) for cell in first.cells)))
    return BadSheet(f"{missing} Line {first.line} reads {reads}. {advice}")


def letter_of(column: int) -> str:
    """As a spreadsheet shows it: A to Z, then AA."""
    return (letter_of(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def unread_columns(header: Row, read: Container[int | None]) -> Iterator[str]:
    others = [tidied(cell) for at, cell in enumerate(header.cells) if at not in read]
    if others := list(filter(keyword, others)):
        yield f"Columns that are not imported: {some_of(map(quoted, others))}."
