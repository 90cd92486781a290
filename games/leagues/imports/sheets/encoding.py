"""From a text file's bytes to its letters."""

import codecs
import re
from itertools import pairwise

from games.leagues.imports.rosters.roster import BadRoster

SAVE_AGAIN = "Save the roster as an Excel workbook (.xlsx) or as “CSV UTF-8”."

# UTF-32 comes first, because its mark begins with that of UTF-16.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (.xls), or a workbook with a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text (.rtf)",
}
BINARY = re.compile(r"[\x01-\x08\x0e-\x19]")
MOST_STRAY_BYTES = 3
PADDING = dict.fromkeys(map(ord, "\x00\x1a\ufeff"))
#: What Windows-1252 has, besides letters, that a name may hold.
NAME_PUNCTUATION = "\u2018\u2019\u201c\u201d\u2013\u2014\xb7\xb4\xaa\xba"
MISPLACED = re.compile(r"[^\x00-\x7f]{4}|[a-z]\u2018(?!\w)|[a-z][\u2013\u2014\u201c][a-z]")


def decoded(data: bytes) -> tuple[str, bool]:
    """The text, and whether its encoding is a guess."""
    for start, kind in OTHER_FORMATS.items():
        if data.startswith(start):
            raise BadRoster(f"This is {kind}. {SAVE_AGAIN}")
    stated = _stated_encoding(data)
    try:
        text, guessed = data.decode(stated or "utf-8"), False
    except UnicodeDecodeError:
        # A letter that cannot be read is reported later, with its line, if it is in a name.
        text, guessed = data.decode(stated or "cp1252", "replace"), not stated
    if len(BINARY.findall(text, 0, 4096)) > MOST_STRAY_BYTES:
        raise BadRoster(f"This is neither text nor a workbook. {SAVE_AGAIN}")
    return text.translate(PADDING), guessed


def _stated_encoding(data: bytes) -> str | None:
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows by the zero beside each letter of its header.
    at = data[:8192].lower().find(b"n\x00a\x00m\x00e")
    return None if at < 0 else "utf-16-be" if at % 2 else "utf-16-le"


def is_garbled(text: str, guessed: bool) -> bool:
    """Whether it bears the signs of having been read in the wrong encoding, here or earlier."""
    if text.isascii():
        return False
    if "\N{REPLACEMENT CHARACTER}" in text or _is_utf8_read_as_windows(text):
        return True
    # Other old encodings cannot be told from Windows-1252 by their bytes, only by the result.
    return guessed and (
        any(not (char.isascii() or char.isalpha() or char in NAME_PUNCTUATION) for char in text)
        or any(a.islower() and b.isupper() and not b.isascii() for a, b in pairwise(text))
        or MISPLACED.search(text) is not None
    )


def _is_utf8_read_as_windows(text: str) -> bool:
    try:
        meant = text.encode("cp1252").decode("utf-8")
    except UnicodeError:
        return False
    # A capital with an accent before a curly quote is valid UTF-8 only by chance.
    return not any("\u0250" <= char <= "\u036f" for char in meant)
