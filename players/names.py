"""What a name may be, when two names are the same, and how names sort."""

import re
import unicodedata

LONGEST_NAME = 40
#: Text is cut here before it is normalised, since a long run of accents takes quadratic time.
LONGEST_TEXT = 1000

DIRECTION_MARKS = "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"
#: These only arrive by pasting, and nothing is lost without them.
STRAY_MARKS = f"\xad\u200b\u2060-\u2064\ufeff{DIRECTION_MARKS}"
#: With those: joiners and selectors, which shape Persian and emoji, and the blank letters.
INVISIBLE = (
    f"{STRAY_MARKS}\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u206a-\u206f\u2800"
    "\u3164\ufe00-\ufe0f\uffa0\U0001d159\U000e0100-\U000e01ef"
)
APOSTROPHES = "'`\xb4\u02b9\u02bb\u02bc\u2018\u2019\u201b\u2032\uff07"
#: Those of Latin, Greek and Cyrillic, and the vowel points of Hebrew and Arabic.
ACCENTS = "\u0300-\u036f\u05b0-\u05bd\u05c1\u05c2\u064b-\u065f"
#: Letters that Unicode does not take apart into a plain one and an accent.
PLAIN_LETTERS = {
    "\u0131": "i",
    "ø": "o",
    "ł": "l",
    "đ": "d",
    "ð": "d",
    "ħ": "h",
    "ς": "\u03c3",
    "ß": "ss",
    "æ": "ae",
    "œ": "oe",
    "þ": "th",
}


def is_plain_text(text: str) -> bool:
    """Free of control characters, line breaks and halves of surrogate pairs."""
    return not any(unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") for char in text)


def name_fault(name: str) -> str | None:
    """What is wrong with a name whose outer spaces are gone, if anything."""
    if not 1 <= len(name) <= LONGEST_NAME:
        return f"Give a name of 1 to {LONGEST_NAME} characters."
    if not is_plain_text(name):
        return "Leave out control characters and line breaks."
    if all(unicodedata.category(char) in ("Cf", "Zs") for char in _without(INVISIBLE, name)):
        return "Give a name with something to see in it."
    return None


def tidied(text: str) -> str:
    """With single spaces, composed accents, and no zero-width spaces or direction marks."""
    return unicodedata.normalize(
        "NFC", " ".join(_without(STRAY_MARKS, text).split())[:LONGEST_TEXT]
    )


def folded(name: str) -> str:
    """The same for names that differ only in case, outer spaces or the coding of accents.

    Guests' stored identities were made by this, so it must not change.
    """
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name.strip()).casefold())


def name_key(name: str) -> str:
    """The same for one name however it was typed. René and Rene stay two people."""
    return re.sub(f"[{APOSTROPHES}]", "'", folded(tidied(_without(INVISIBLE, name))))


def reference_key(reference: str) -> str:
    """The same for 007 and 7, since opening a file in a spreadsheet turns one into the other."""
    return (reference.lstrip("0") or "0") if reference.isdecimal() else folded(reference)


def search_key(text: str) -> str:
    """Without case, accents or apostrophes. `name_search.SearchKey` is the same in SQL."""
    letters = unicodedata.normalize("NFKD", _without(APOSTROPHES + INVISIBLE, text[:LONGEST_TEXT]))
    return _without(ACCENTS, letters).lower().translate(str.maketrans(PLAIN_LETTERS))


def sort_key(name: str) -> tuple[str, str]:
    """adam, Émile, Zoe."""
    return search_key(name), name


def isolated(name: str) -> str:
    """For a sentence of plain text, which a right-to-left name would otherwise reorder."""
    name = _without(DIRECTION_MARKS, name)
    if any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in name):
        return f"\u2068{name}\u2069"
    return name


def _without(characters: str, text: str) -> str:
    return re.sub(f"[{characters}]", "", text)
