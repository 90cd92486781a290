"""How oddly a name is spelled, for each language that it could be in.

“Jiří” read as Windows-1252 is “Jiøí”, and no language has both ø and í.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from games.imports.sheets.alphabets import ALPHABETS, IDEOGRAPHS

#: The oddness of a letter where its language seldom has it, and of a word that is in no language.
UNUSUAL, FOREIGN = 1.0, 3.0
#: What a name may hold besides letters, and what else stands by itself in a club's sheet.
PUNCTUATION = "\u2018\u2019\u201c\u201d\u201e\u2013\u2014\xb7\xb4\xaa\xba\xab\xbb\u30fb"
SIGNS = PUNCTUATION + "€£°№§½•…\xd7"
WORD = re.compile(r"(?:[A-Za-z]|[^\x00-\x7f\xa0\u3000])+")
MISPLACED = re.compile(r"[a-z]\u2018(?!\w)|[a-z][\u2013\u2014\u201c][a-z]|\w\u201e")
#: The í of a Mac's “María” is an apostrophe in Windows.
ODD_APOSTROPHE = re.compile(r"[a-z][\u2018\u2019](?!s\b)[a-z]|\w[\xab\xb7\xaa\xba]\w")


def oddness(text: str) -> dict[str, float]:
    """By language. It is empty if a word is in none."""
    if has_stray_signs(text):
        return {}
    words = [dict(_languages_of(word)) for word in _words(text)]
    if not words:
        return dict.fromkeys(ALPHABETS, UNUSUAL / 4 + UNUSUAL * bool(ODD_APOSTROPHE.search(text)))
    if not all(words):
        return {}
    # A first name and a surname may well be of two languages.
    borrowed = [min(word.values()) + UNUSUAL / 2 for word in words]
    return {
        language: UNUSUAL * bool(ODD_APOSTROPHE.search(text))
        + sum(
            min(word.get(language, most), most) for word, most in zip(words, borrowed, strict=True)
        )
        for language in {language for word in words for language in word}
    }


def has_stray_signs(text: str) -> bool:
    """Whether it has a sign among its letters, or a capital where none can be."""
    for word in WORD.findall(text):
        allowed = PUNCTUATION if any(map(str.isalpha, word.strip("\xaa\xba"))) else SIGNS
        if not all(c.isalpha() or c in allowed or unicodedata.category(c) == "Mn" for c in word):
            return True
    return MISPLACED.search(text) is not None or any(
        a.islower() and b.isupper() and not b.isascii() for a, b in pairwise(text)
    )


def _words(text: str) -> list[str]:
    words = WORD.findall(re.sub(f"[{SIGNS}]", " ", text))
    return [word for word in words if not word.isascii()]


def _languages_of(word: str) -> Iterator[tuple[str, float]]:
    lower = word.replace("İ", "i").lower()
    # Names have capitals, where their alphabet does; and have no second one straight after.
    cased = 2 * UNUSUAL * (word[1:] != lower[1:] and not word.replace("ß", "").isupper())
    cased += UNUSUAL / 4 * word[0].islower()
    for language, alphabet in ALPHABETS.items():
        if alphabet.word.fullmatch(lower):
            yield language, cased + UNUSUAL * len(alphabet.unusual.findall(lower))
    for language, (codec, first, last, initials) in IDEOGRAPHS.items():
        codes = [char.encode(codec, "ignore") for char in word]
        if all(len(code) == 2 for code in codes):
            rare = sum(not first <= int.from_bytes(code) <= last for code in codes)
            yield language, UNUSUAL * rare + UNUSUAL / 2 * (word[0] not in initials)
