"""From a text file's bytes to its letters."""

import codecs
import re
from typing import NamedTuple

from games.imports.sheets.code_pages import CODE_PAGES, likeliest_code_pages
from games.imports.sheets.sheet import SAVE_AGAIN, BadSheet, Merit, Question, quoted
from games.imports.sheets.spelling import has_stray_signs

# UTF-32 comes first, because its mark begins with that of UTF-16.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
ENCODINGS = {"utf-8": "Unicode (UTF-8)", "utf-16": "Unicode (UTF-16)"} | {
    name: page.label for name, page in CODE_PAGES.items()
}
#: Python has other codecs, such as punycode, in which nobody saves a file.
CHARACTER_SETS = re.compile(
    r"utf-(8|16|32).*|(cp\d|iso8859|iso2022|mac-|koi8|shift_jis|euc_|gb|big5|tis-).*|ascii"
)
OTHER_FORMATS = {b"%PDF": "a PDF", b"{\\rtf": "rich text (.rtf)"}
MARKUP = re.compile(r'\s*(<[a-z!?][^\n]*>|\{\s*"|\[\s*[{\["])', re.IGNORECASE)
BINARY = re.compile(r"[\x01-\x08\x0e-\x19]")
MOST_STRAY_BYTES = 3
PADDING = re.compile("[\x00\x1a\ufeff]")
UNREAD = "\N{REPLACEMENT CHARACTER}"


class Text(NamedTuple):
    text: str
    encoding: str
    guessed: bool
    rivals: tuple[str, ...]


def decoded(data: bytes, wanted: str, merit: Merit) -> Text:
    for start, kind in OTHER_FORMATS.items():
        if data.startswith(start):
            raise BadSheet(f"This is {kind}. {SAVE_AGAIN}")
    known = _codec(wanted) if wanted else _unicode_encoding(data)
    encoding, *rivals = [known] if known else likeliest_code_pages(data, merit)
    # A letter that cannot be read is reported later, with its line, if it is in a name.
    text = PADDING.sub("", data.decode(encoding, "replace"))
    if len(BINARY.findall(text, 0, 4096)) > MOST_STRAY_BYTES or MARKUP.match(text, 0, 4096):
        raise BadSheet(
            f"This is neither text nor a workbook that can be read as a table. {SAVE_AGAIN}",
            asks=encoding_question() if wanted else None,
        )
    return Text(text, encoding, not known, tuple(rivals))


def label_of(encoding: str) -> str:
    return ENCODINGS.get(encoding, encoding)


def encoding_question(taken: str = "") -> Question:
    return Question("encoding", ENCODINGS | ({taken: label_of(taken)} if taken else {}), taken)


def check_rivals_agree(cell: str, guess: str, rivals: tuple[str, ...]) -> None:
    """If they do not, it asks, and shows the cell as each of them would have it."""
    raw = cell.encode(guess, "replace")
    if all(raw.decode(name, "replace") == cell for name in rivals):
        return
    readings = {name: quoted(raw.decode(name, "replace").strip()) for name in (guess, *rivals)}
    answers = {name: f"{label_of(name)}: {reading}" for name, reading in readings.items()}
    others = {name: label for name, label in ENCODINGS.items() if name not in answers}
    raise BadSheet(
        "The file does not say what its encoding is, and its letters could be read in several "
        f"ways: {', '.join(f'{reading} in {name}' for name, reading in readings.items())}.",
        asks=Question("encoding", answers | others),
    )


def is_garbled(text: str, guessed: bool) -> bool:
    """Whether it bears the signs of having been read in the wrong encoding, here or earlier."""
    if text.isascii():
        return False
    return UNREAD in text or _is_utf8_read_as_windows(text) or (guessed and has_stray_signs(text))


def _codec(wanted: str) -> str:
    try:
        name = codecs.lookup(wanted).name
    except (LookupError, ValueError):
        name = ""
    if not CHARACTER_SETS.fullmatch(name):
        raise BadSheet(f"No encoding is called {quoted(wanted)}.", asks=encoding_question())
    return name


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows by the zero on one side of each ASCII character.
    start = data[:8192].rstrip(b"\0")
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > max(2 * min(even, odd), len(start) // 40, 2):
        return "utf-16-be" if even > odd else "utf-16-le"
    # A few stray bytes do not make it a code page, in which little is valid UTF-8.
    text = data.decode("utf-8", "surrogateescape")
    stray = len(text) - len(text.encode("utf-8", "ignore").decode())
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return "utf-8" if stray * 4 <= beyond_ascii else None


def _is_utf8_read_as_windows(text: str) -> bool:
    try:
        meant = text.encode("cp1252").decode("utf-8")
    except UnicodeError:
        return False
    # A capital with an accent before a curly quote is valid UTF-8 only by chance.
    return not any("\u0250" <= char <= "\u036f" for char in meant)
