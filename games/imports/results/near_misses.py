"""New names that may be a slip for another: “Ada Quil”, “Quill, Ada”, “A. Quill”, “Ada”."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from players.core.pauses import with_pauses
from players.names import search_key

MOST_SHOWN = 3
#: “Bo” and “Jo” are a letter apart, and two people.
SHORTEST_MISSPELLED = 4


def near_misses(new: list[str], present: Iterable[str]) -> dict[str, list[str]]:
    """For each new name, the others that are like it. An index keeps this linear."""
    names = list(dict.fromkeys([*present, *new]))
    by_spelling, by_short_form, by_whole = (defaultdict[str, list[str]](list) for _ in range(3))
    for name in with_pauses(names):
        for index, keys in (
            (by_spelling, _spellings),
            (by_short_form, _short_forms),
            (by_whole, _whole),
        ):
            for key in set(keys(_words(name))):
                if len(index[key]) <= MOST_SHOWN:
                    index[key].append(name)
    found = {}
    for name in with_pauses(new):
        words = _words(name)
        like = [other for key in _spellings(words) for other in by_spelling[key]]
        like += [other for key in _whole(words) for other in by_short_form[key]]
        like += [other for key in _short_forms(words) for other in by_whole[key]]
        found[name] = [other for other in dict.fromkeys(like) if other != name][:MOST_SHOWN]
    return found


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", search_key(name)) or [name]


def _whole(words: list[str]) -> Iterator[str]:
    yield " ".join(words)


def _spellings(words: list[str]) -> Iterator[str]:
    """Two names share one of these if a letter is added, dropped, changed or moved."""
    letters = "".join(words)
    yield letters
    yield "".join(sorted(words))
    if len(letters) >= SHORTEST_MISSPELLED:
        yield from (letters[:at] + letters[at + 1 :] for at, c in enumerate(letters) if c.isalpha())


def _short_forms(words: list[str]) -> Iterator[str]:
    if len(words) > 1:
        first, last = words[0], words[-1]
        yield from (first, last, f"{first[0]} {last}", f"{first} {last}")
        yield from [f"{first} {last[0]}"] * last.isalpha()
