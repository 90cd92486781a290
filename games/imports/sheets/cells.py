"""What a cell means, once a spreadsheet's habits are taken out of it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from games.imports.sheets.encoding import check_rivals_agree, is_garbled, label_of
from games.imports.sheets.sheet import (
    LONGEST_CELL,
    SAVE_AGAIN,
    BadCell,
    Row,
    Sheet,
    Unreadable,
    quoted,
)
from games.models.membership import LONGEST_REFERENCE
from players import names
from players.names import is_plain_text, name_fault

# ="007" and '007 are how a value is kept from being taken for a number or a formula.
KEPT_AS_TEXT = re.compile(r"""="([^"]*)"|'([-=+@\d\uff1d\uff0b\uff0d\uff20].*)""")
FORMULA_ERROR = re.compile(r"#(N/A|REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|##+)")
WHOLE_NUMBER = re.compile(r"(\d+)(?:[.,]00?)?")
ROUNDED_NUMBER = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
AS_TEXT = "Format the column as text, and type it again."
TOTAL = re.compile(
    r"(\d+ )?(((grand|sub|overall)[ -]?)?total[es]?|totaal|totalt|gesamt|insgesamt|summe|summa"
    r"|celkem|razem|toplam|yhteensä|összesen|average|итого|всего|合計|合计|总计|합계|計)"
    r"( (members|players|matches|games|count|general|général))?[ :=(]*\d*\)?"
    r"( members| players| matches| games| rows)?"
    r"|\d+ (members|players|matches|games|rows)|(count|sum|members|players) ?[:=] ?\d*"
)


def tidied(cell: str) -> str:
    # Cut short first, because a long run of accents takes quadratic time to normalise.
    text = " ".join(cell.split())[: 2 * LONGEST_CELL]
    return (text if text.isascii() else names.tidied(text))[:LONGEST_CELL]


def keyword(cell: str) -> str:
    """A heading or a role, without the ways in which people dress one up."""
    text = unicodedata.normalize("NFKC", tidied(cell))
    return re.sub(r"[ .:*#_'/?-]", "", names.search_key(text))


def is_blank(text: str) -> bool:
    """Empty, or only a line drawn across the page."""
    return not tidied(text).strip("-=_`~* ")


def is_total(cell: str) -> bool:
    """Whether it labels the row that adds up the others."""
    return TOTAL.fullmatch(tidied(cell).casefold()) is not None


def first_filled(row: Row) -> str:
    return next((cell for cell in row.cells if cell.strip()), "")


def text_in(cell: str, heading: str) -> str:
    if isinstance(cell, Unreadable):
        raise BadCell(f"the {heading} {cell}")
    text = tidied(cell)
    if kept := KEPT_AS_TEXT.fullmatch(text):
        text = (kept[1] or kept[2] or "").strip()
    if FORMULA_ERROR.fullmatch(text):
        raise BadCell(f"the {heading} is the spreadsheet's error {quoted(text)}. Type it in.")
    return text


def name_in(sheet: Sheet, *parts: str) -> str:
    name = " ".join(part for cell in parts if not is_blank(part := _spelled(sheet, cell, "name")))
    if not name:
        raise BadCell("the name is missing. Fill it in, or delete the row.")
    if fault := name_fault(name):
        raise BadCell(f"{quoted(name)} cannot be a name. {fault}")
    return name


def reference_in(sheet: Sheet, cell: str) -> str:
    text = _spelled(sheet, cell, "reference")
    if ROUNDED_NUMBER.fullmatch(text):
        raise BadCell(f"the spreadsheet has rounded the reference to {quoted(text)}. {AS_TEXT}")
    if len(text) > LONGEST_REFERENCE or not is_plain_text(text):
        raise BadCell(
            f"{quoted(text)} cannot be a reference. Give up to {LONGEST_REFERENCE} characters "
            "of plain text."
        )
    if is_blank(text):
        return ""
    return plain_number(text)


def plain_number(text: str) -> str:
    """7.0 and a full-width 7 are both 7. Any other text stays as it is."""
    whole = WHOLE_NUMBER.fullmatch(text)
    return unicodedata.normalize("NFKC", whole[1]) if whole else text


def encoding_notes(sheet: Sheet, read: Iterable[str]) -> Iterator[str]:
    """A guess is shown with a name that hangs on it."""
    if sheet.guessed_encoding:
        example = next(
            (f" Check the spelling of {quoted(n)}." for n in read if not n.isascii()), ""
        )
        yield f"The encoding is a guess: {label_of(sheet.guessed_encoding)}.{example}"


def _spelled(sheet: Sheet, cell: str, heading: str) -> str:
    text = text_in(cell, heading)
    if sheet.rival_encodings and not text.isascii():
        check_rivals_agree(cell, sheet.guessed_encoding, sheet.rival_encodings)
    if is_garbled(text, bool(sheet.guessed_encoding)):
        raise BadCell(
            f"the {heading} reads {quoted(text)}, so the file's encoding has garbled its letters. "
            f"Choose another encoding, or open the file and type it again. {SAVE_AGAIN}"
        )
    return text
