"""Finding the row that names the columns, under whatever title stands above it."""

from collections.abc import Iterable
from itertools import islice

from games.leagues.imports.rosters.roster import BadRoster, Row, quoted
from games.leagues.imports.sheets.cells import keyword, tidied

HEADINGS = ("name", "role", "reference")
#: How many rows that hold something are searched.
DEEPEST_HEADER = 50


def headings(row: Row) -> list[str]:
    return [keyword(cell) if cell else "" for cell in row.cells]


def merit(row: Row) -> tuple[int, int, int]:
    """The likeliest header has the most known headings, then comes first, then is widest."""
    return len(set(headings(row)) & set(HEADINGS)), -row.line, len(row.cells)


def find_header(rows: Iterable[Row]) -> Row | None:
    filled = islice((row for row in rows if any(row.cells)), DEEPEST_HEADER)
    return max((row for row in filled if "name" in headings(row)), key=merit, default=None)


def columns_of(header: Row) -> dict[str, int]:
    found = headings(header)
    for heading in HEADINGS:
        if found.count(heading) > 1:
            raise BadRoster(
                f"Line {header.line}: more than one column is headed “{heading}”. "
                "Give the others another heading, or delete them."
            )
    return {heading: found.index(heading) for heading in HEADINGS if heading in found}


def no_header(rows: Iterable[Row]) -> BadRoster:
    first = next((row for row in rows if tidied("".join(row.cells))), None)
    if first is None:
        return BadRoster("The file is empty.")
    return BadRoster(
        f"No column is headed “name”. Line {first.line} reads "
        f"{quoted(tidied(' '.join(first.cells)))}. Put each member's whole name in one column, "
        "and the word “name” in the cell above."
    )
