"""What a cell means, once a spreadsheet's habits are taken out of it."""

import re
import unicodedata
from decimal import Decimal

from games.models.membership import LONGEST_REFERENCE
from players import names

#: What lies beyond these is not read. No name or reference is near that long.
MOST_COLUMNS, LONGEST_CELL = 100, 200
AS_TEXT = "Format the column as text, and type it again."

# ="007" and '007 are how a value is kept from being taken for a number or a formula.
KEPT_AS_TEXT = re.compile(r"""="([^"]*)"|'([-=+@\d\uff1d\uff0b\uff0d\uff20].*)""")
FORMULA_ERROR = re.compile(r"#(N/A|REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|##+)")
WHOLE_NUMBER = re.compile(r"(\d+)(?:[.,]00?)?")
NUMBER = re.compile(r"[-+]?\d{1,12}(?:[.,]\d{1,20})?(?:[eE][-+]?0?\d)?")
#: 12,000 and 2.000 may be thousands or decimals. 12 000 and 1,200,000 can only be thousands.
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([ ,.'\u2019])\d{3}(\1\d{3})*")
ROUNDED_NUMBER = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
#: A letter that was lost, or UTF-8 that was once opened as Windows-1252 and saved again.
GARBLED = re.compile("\ufffd|[ÃÄÅ][\xa1-\xbf]|â€")
TOTAL = re.compile(
    r"(\d+ )?(((grand|sub|overall)[ -]?)?total[es]?|totaal|totalt|gesamt|insgesamt|summe|summa"
    r"|celkem|razem|toplam|yhteensä|összesen|average|итого|всего|合計|合计|总计|합계|計)"
    r"( (members|players|matches|games|count|general|général))?[ :=(]*\d*\)?"
    r"( members| players| matches| games| rows)?"
    r"|\d+ (members|players|matches|games|rows)|(count|sum|members|players) ?[:=] ?\d*"
)
YES = {"yes", "y", "true", "1", "x", "ja", "oui", "si", "wahr", "vrai", "✓", "✔"}
NO = {"no", "n", "false", "0", "nein", "non", "falsch", "faux"}
WON, LOST = YES | {"w", "won", "win", "winner"}, NO | {"l", "lost", "loss", "lose", "loser"}


class Unreadable(str):
    """In place of a cell's text: what is wrong with it, should its column be one that is read."""


class DateCell(str):
    """A workbook's date or time, in ISO form."""


class BadCell(Exception):
    """Its message follows “Line 7: ”."""


def tidied(cell: str) -> str:
    # Cut short first, because a long run of accents takes quadratic time to normalise.
    text = " ".join(cell.split())[: 2 * LONGEST_CELL]
    return (text if text.isascii() else names.tidied(text))[:LONGEST_CELL]


def shown(cell: str) -> str:
    """For a page or a terminal: short, and with nothing that could move a cursor."""
    text = "#" if isinstance(cell, Unreadable) else " ".join(cell.split())
    printable = (char if char.isprintable() else "\N{REPLACEMENT CHARACTER}" for char in text[:50])
    return names.isolated("".join(printable)) + ("…" if text[50:] else "")


def quoted(cell: str) -> str:
    return f"“{shown(cell)}”"


def keyword(cell: str) -> str:
    """A heading or a role, without the ways in which people dress one up."""
    text = unicodedata.normalize("NFKC", tidied(cell))
    return re.sub(r"[ .:*#_'/?-]", "", names.search_key(text))


def is_blank(text: str) -> bool:
    """Empty, or only a line drawn across the page."""
    return not tidied(text).strip("-\N{EN DASH}\N{EM DASH}=_`~* ")


def is_total(cell: str) -> bool:
    """Whether it labels the row that adds up the others."""
    return TOTAL.fullmatch(tidied(cell).casefold()) is not None


def text_in(cell: str, heading: str) -> str:
    if isinstance(cell, Unreadable):
        raise BadCell(f"the {heading} {cell}")
    text = tidied(cell)
    if kept := KEPT_AS_TEXT.fullmatch(text):
        text = (kept[1] or kept[2] or "").strip()
    if FORMULA_ERROR.fullmatch(text):
        raise BadCell(f"the {heading} is the spreadsheet's error {quoted(text)}. Type it in.")
    return text


def name_in(*parts: str) -> str:
    name = " ".join(part for cell in parts if not is_blank(part := _typed(cell, "name")))
    if not name:
        raise BadCell("the name is missing. Fill it in, or delete the row.")
    if fault := names.name_fault(name):
        raise BadCell(f"{quoted(name)} cannot be a name. {fault}")
    return name


def reference_in(cell: str) -> str:
    text = _typed(cell, "reference")
    if ROUNDED_NUMBER.fullmatch(text):
        raise BadCell(f"the spreadsheet has rounded the reference to {quoted(text)}. {AS_TEXT}")
    if len(text) > LONGEST_REFERENCE or not names.is_plain_text(text):
        raise BadCell(
            f"{quoted(text)} cannot be a reference. Give up to {LONGEST_REFERENCE} characters "
            "of plain text."
        )
    return "" if is_blank(text) else plain_number(text)


def plain_number(text: str) -> str:
    """7.0 and a full-width 7 are both 7. Any other text stays as it is."""
    whole = WHOLE_NUMBER.fullmatch(text)
    return unicodedata.normalize("NFKC", whole[1]) if whole else text


def number_in(cell: str, heading: str) -> Decimal | None:
    if is_blank(text := text_in(cell, heading).replace("\N{MINUS SIGN}", "-")):
        return None
    if grouped := THOUSANDS.fullmatch(text):
        digits = text.replace(grouped[1], "")
        if NUMBER.fullmatch(text):
            raise BadCell(
                f"the {heading} {quoted(text)} could be thousands or decimals. Write it as "
                f"{digits} or as {float(text.replace(',', '.')):g}."
            )
        text = digits
    if not NUMBER.fullmatch(text):
        raise BadCell(f"the {heading} {quoted(text)} is not a plain number. Write it like 12.")
    return Decimal(text.replace(",", "."))


def yes_or_no(cell: str, heading: str) -> bool | None:
    """None for an empty cell."""
    if not cell or not (word := keyword(plain_number(text_in(cell, heading)))):
        return None
    yes, no = (WON, LOST) if heading == "won" else (YES, NO)
    if word not in yes and word not in no:
        raise BadCell(f"{quoted(cell)} is not “yes” or “no”, as the role “{heading}” needs.")
    return word in yes


def _typed(cell: str, heading: str) -> str:
    """The text of a cell that must be as somebody typed it."""
    if isinstance(cell, DateCell):
        raise BadCell(f"the {heading} has been turned into a date by the spreadsheet. {AS_TEXT}")
    text = text_in(cell, heading)
    if GARBLED.search(text):
        raise BadCell(
            f"the {heading} reads {quoted(text)}: its letters were garbled when the file was "
            "opened in the wrong encoding. Type it again."
        )
    return text
