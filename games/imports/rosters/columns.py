"""Which of a roster's columns are read, by their headings or, with none, by what they hold."""

from dataclasses import dataclass

from games.imports.sheets.cells import is_blank, is_total, keyword, tidied
from games.imports.sheets.header import meanings_in, no_header, only_column, vocabulary
from games.imports.sheets.name_columns import (
    NAME_HEADINGS,
    SAMPLE,
    chosen_columns,
    holds_names,
    is_like_a_name,
    name_columns,
    names_question,
)
from games.imports.sheets.sheet import BadSheet, Row, Sheet
from games.models import Membership

HEADINGS = NAME_HEADINGS | vocabulary(role="role", reference="reference")
#: These head a column of names, but also stand in a column of roles.
ROLE_WORDS = {*Membership.Role.values, "member"}
#: As in “Start Number, Player”.
NOT_SURNAMES = {"no", "nr", "number", "id", "date", "code", "rank", "joined", "type"}


@dataclass(frozen=True)
class Columns:
    header: Row | None
    rows: list[Row]
    names: tuple[int, ...]
    role: int | None = None
    reference: int | None = None
    #: No heading said where the names are.
    guessed: bool = False


def merit(row: Row) -> tuple[int, int] | None:
    found = set(meanings_in(row, HEADINGS)) - {""}
    if not found - {"role", "reference", "middle"}:
        return None
    if any(keyword(cell) == "name" for cell in row.cells):
        return 2, len(found)
    filled = [cell for cell in row.cells if cell.strip()]
    # “Ada Quill, player” is a member, and “No, Player” a header.
    has_role = len(found) == 1 and any(keyword(cell) in ROLE_WORDS for cell in filled[1:])
    if has_role and _is_a_persons(filled):
        return None
    # A title such as “Members” stands alone in its row.
    return 1, 2 * len(found) + (len(filled) > 1)


def columns_of(sheet: Sheet, wanted: str) -> Columns:
    header, rows = sheet.header, sheet.rows
    if header is None:
        return _by_content(sheet, wanted)
    names = chosen_columns(wanted, header, rows) if wanted else name_columns(header, rows)
    if any(keyword(header.at(at)) in ROLE_WORDS and _holds_roles(rows, at) for at in names):
        raise BadSheet(
            f"Line {header.line}: this could be the header or a member. "
            "Add a first row that says what each column is, such as “name” and “role”."
        )
    meanings = meanings_in(header, HEADINGS)
    role, reference = (only_column(header, meanings, each) for each in ("role", "reference"))
    return Columns(header, rows, names, role, reference)


def _is_a_persons(cells: list[str]) -> bool:
    words = tidied(cells[0]).split()
    is_a_name = len(words) > 1 and words[-1].istitle() and keyword(words[-1]) not in NOT_SURNAMES
    return is_a_name or any("@" in cell or cell.isdecimal() for cell in cells)


def _by_content(sheet: Sheet, wanted: str) -> Columns:
    rows = [row for row in sheet.rows if not is_blank("".join(row.cells))]
    width = max((len(row.cells) for row in rows[:SAMPLE]), default=0)
    role = next((at for at in range(width) if _holds_roles(rows, at)), None)
    likely = [at for at in range(width) if at != role and _holds_people(rows, at)]
    if wanted:
        names = chosen_columns(wanted, None, rows)
    elif not likely:
        advice = "Put each member's name in one column, and the word “name” in the cell above."
        raise no_header(sheet, "No column is headed “name”.", advice)
    elif len(likely) > 1 and not _mostly(_word_counts(rows, likely[0]), more_than=1):
        raise BadSheet(
            "No column is headed “name”, and more than one could hold the names, or half of each.",
            asks=names_question(None, rows),
        )
    else:
        names = (likely[0],)
    header = None
    while len(rows) > 1 and _is_a_heading(rows[0], rows[1:SAMPLE], names):
        header, rows = rows[0], rows[1:]
    return Columns(header, rows, names, role, guessed=True)


def _is_a_heading(top: Row, below: list[Row], names: tuple[int, ...]) -> bool:
    """A title, or a header in words that are not known: it is unlike all that is below it."""
    below = [row for row in below if not is_total(row.at(names[0]))]
    if not below or not all(is_like_a_name(top.at(at)) for at in names):
        return bool(below) and all(is_like_a_name(row.at(names[0])) for row in below[-1:])
    for at in range(len(below[0].cells)):
        has_data = all(row.at(at).strip() and not is_like_a_name(row.at(at)) for row in below)
        if has_data and (is_like_a_name(top.at(at)) or (len(top.cells) == 1 and below[1:])):
            return True
    is_one_word = len(names) == 1 and len(top.at(names[0]).split()) == 1
    return is_one_word and len(below) > 1 and min(_word_counts(below, names[0]), default=0) > 1


def _holds_people(rows: list[Row], column: int) -> bool:
    """Not “yes” and “no”, nor the few towns that they come from."""
    cells = [keyword(row.at(column)) for row in rows[:SAMPLE] if row.at(column).strip()]
    are_many = len(set(cells) - {"yes", "no", "y", "n", "m", "f"}) * 2 >= len(rows[:SAMPLE])
    return are_many and holds_names(rows, column)


def _holds_roles(rows: list[Row], column: int) -> bool:
    words = [keyword(row.at(column)) for row in rows[:SAMPLE] if row.at(column).strip()]
    return sum(word in ROLE_WORDS for word in words) * 2 > len(words)


def _word_counts(rows: list[Row], column: int) -> list[int]:
    return [count for row in rows[:SAMPLE] if (count := len(row.at(column).split()))]


def _mostly(counts: list[int], more_than: int) -> bool:
    return sum(count > more_than for count in counts) * 2 > len(counts)
