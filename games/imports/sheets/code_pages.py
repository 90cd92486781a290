"""Guessing an old encoding. Any bytes can be read in any, so the spelling has to tell."""

import re
from itertools import islice
from typing import NamedTuple

from games.imports.sheets.sheet import Merit, Row
from games.imports.sheets.spelling import FOREIGN, oddness
from players.core.pauses import with_pauses


class CodePage(NamedTuple):
    label: str
    #: The oddness that it starts with, for being the less usual.
    handicap: float


WESTERN = "cp1252"
CODE_PAGES = {
    WESTERN: CodePage("Western European (Windows-1252)", 0),
    "cp1250": CodePage("Central European (Windows-1250)", 0.2),
    "cp1254": CodePage("Turkish (Windows-1254)", 0.2),
    "cp1257": CodePage("Baltic (Windows-1257)", 0.3),
    "cp1251": CodePage("Cyrillic (Windows-1251)", 0.2),
    "cp1253": CodePage("Greek (Windows-1253)", 0.4),
    "cp1255": CodePage("Hebrew (Windows-1255)", 0.6),
    "cp1256": CodePage("Arabic (Windows-1256)", 0.6),
    "cp932": CodePage("Japanese (Shift JIS)", 0.2),
    "euc_jp": CodePage("Japanese (EUC-JP)", 0.9),
    "gbk": CodePage("Simplified Chinese (GBK)", 0.8),
    "cp950": CodePage("Traditional Chinese (Big5)", 0.8),
    "cp949": CodePage("Korean (Windows-949)", 0.6),
    "mac-roman": CodePage("Western European (Mac Roman)", 0.6),
    "mac-latin2": CodePage("Central European (Mac)", 1.1),
    "mac-cyrillic": CodePage("Cyrillic (Mac)", 0.8),
    "iso8859-2": CodePage("Central European (ISO 8859-2)", 0.8),
    "koi8-r": CodePage("Cyrillic (KOI8-R)", 0.8),
    "cp866": CodePage("Cyrillic (DOS 866)", 0.8),
    "cp850": CodePage("Western European (DOS 850)", 1.1),
}
#: No code page uses these bytes as half of a letter.
CELL = re.compile(rb'[^,;\t\r\n"]{1,200}')
MOST_CELLS, MOST_BYTES = 60, 1 << 20
#: What a name in another language than the rest adds.
STRANGER = 0.4
#: What it is worth that a heading outside ASCII, such as 名前, comes out as one.
HEADING = 3
#: Readings that are closer than this cannot be told apart.
MARGIN = 0.5


def likeliest_code_pages(data: bytes, merit: Merit) -> list[str]:
    """The best guess, followed by any rivals that would read the file otherwise and as well."""
    found = (cell[0] for cell in with_pauses(CELL.finditer(data, 0, MOST_BYTES)))
    cells = list(islice(dict.fromkeys(cell for cell in found if not cell.isascii()), MOST_CELLS))
    readings: dict[tuple[str, ...], str] = {}
    for name in CODE_PAGES:
        readings.setdefault(tuple(cell.decode(name, "replace") for cell in cells), name)
    spelling, scores = {}, {}
    for reading, name in with_pauses(readings.items()):
        by_language = [oddness(cell) for cell in with_pauses(reading)]
        spelling[name] = sum(min(each.values(), default=FOREIGN) for each in by_language)
        scores[name] = CODE_PAGES[name].handicap + _as_one_club(by_language)
        scores[name] -= HEADING * _has_header(data, name, merit)
    best, *others = sorted(scores, key=scores.__getitem__)
    # Most files are Western, so that reading stands unless it is odd or another is far better.
    if spelling[WESTERN] <= spelling[best] and scores[WESTERN] < scores[best] + MARGIN:
        return [WESTERN]
    if spelling[best] >= FOREIGN * len(cells) / 2:
        return [best, *others[:2]]
    return [best, *(name for name in others[:3] if scores[name] < scores[best] + MARGIN)]


def _as_one_club(cells: list[dict[str, float]]) -> float:
    """The oddness of these names, given that most of a club's are of one language."""
    as_strangers = [min(cell.values(), default=FOREIGN) + STRANGER for cell in cells]
    return min(
        sum(
            min(cell.get(language, most), most)
            for cell, most in zip(cells, as_strangers, strict=True)
        )
        for language in {"", *(language for cell in cells for language in cell)}
    )


def _has_header(data: bytes, encoding: str, merit: Merit) -> bool:
    lines = data[:1000].decode(encoding, "replace").splitlines()[:3]
    return any(merit(Row(0, re.split(r'[,;\t|"]+', line))) for line in lines)
