"""What a cell means, once a spreadsheet's habits are taken out of it."""

import re
import unicodedata

from games.leagues.imports.rosters.roster import LONGEST_CELL, Unreadable, quoted
from games.leagues.imports.sheets.encoding import SAVE_AGAIN, is_garbled
from games.models import Membership
from games.models.membership import LONGEST_REFERENCE
from players.names import folded, is_plain_text, name_fault

INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\xad"))
# ="007" and '007 are how a value is kept from being taken for a number or a formula.
KEPT_AS_TEXT = re.compile(r"""="([^"]*)"|'([-=+@\d].*)""")
FORMULA_ERROR = re.compile(r"#(N/A|REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|##+)")
WHOLE_NUMBER = re.compile(r"(\d+)[.,]00?")
ROUNDED_NUMBER = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
AS_TEXT = "Format the column as text, and type it again."


class BadCell(Exception):
    pass


def tidied(cell: str) -> str:
    # Cut short first, because a long run of accents takes quadratic time to normalise.
    text = " ".join(cell.translate(INVISIBLE).split())[:LONGEST_CELL]
    return unicodedata.normalize("NFC", text)


def keyword(cell: str) -> str:
    """A heading or a role, without the ways in which people dress one up."""
    return re.sub(r"[ .:*#_-]", "", unicodedata.normalize("NFKC", tidied(cell)).casefold())


def is_blank(text: str) -> bool:
    """Empty, or only a line drawn across the page."""
    return not tidied(text).strip("-=_`~* ")


def name_in(cell: str, guessed_encoding: bool) -> str:
    name = _text_in(cell, "name", guessed_encoding)
    if is_blank(name):
        raise BadCell("the name is missing. Fill it in, or delete the row.")
    if fault := name_fault(name):
        raise BadCell(f"{quoted(name)} cannot be a name. {fault}")
    return name


def role_in(cell: str) -> str:
    text = _text_in(cell, "role", False)
    role = keyword(text)
    if role and role not in Membership.Role.values:
        raise BadCell(
            f"{quoted(text)} is not a role. Write “player” or “scorekeeper”, or leave it empty."
        )
    return role


def reference_in(cell: str, guessed_encoding: bool) -> str:
    text = _text_in(cell, "reference", guessed_encoding)
    if ROUNDED_NUMBER.fullmatch(text):
        raise BadCell(f"the spreadsheet has rounded the reference to {quoted(text)}. {AS_TEXT}")
    if len(text) > LONGEST_REFERENCE or not is_plain_text(text):
        raise BadCell(
            f"{quoted(text)} cannot be a reference. Give up to {LONGEST_REFERENCE} characters "
            "of plain text."
        )
    if is_blank(text):
        return ""
    whole = WHOLE_NUMBER.fullmatch(text)
    return whole[1] if whole else text


def name_key(name: str) -> str:
    """The same for one name however it was typed: a spreadsheet curls apostrophes unasked."""
    return folded(tidied(name)).replace("\u2019", "'")


def reference_key(reference: str) -> str:
    """The same for 007 and 7, since opening a file in a spreadsheet turns one into the other."""
    return (reference.lstrip("0") or "0") if reference.isdecimal() else folded(reference)


def _text_in(cell: str, heading: str, guessed_encoding: bool) -> str:
    if isinstance(cell, Unreadable):
        raise BadCell(f"the {heading} {cell}")
    text = tidied(cell)
    if kept := KEPT_AS_TEXT.fullmatch(text):
        text = (kept[1] or kept[2] or "").strip()
    if FORMULA_ERROR.fullmatch(text):
        raise BadCell(f"the {heading} is the spreadsheet's error {quoted(text)}. Type it in.")
    if is_garbled(text, guessed_encoding):
        raise BadCell(
            f"the {heading} reads {quoted(text)}, so the file's encoding has garbled its letters. "
            f"{SAVE_AGAIN}"
        )
    return text
