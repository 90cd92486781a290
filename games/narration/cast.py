"""What the players at a table are called in a sentence, and in a refusal."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Self

from players.names import isolated, name_key

#: A match as JSON.
Document = dict[str, Any]

SOMEBODY = "Somebody"

#: Seats in a refusal, as `games.rules.seating.in_words` writes them.
SEATS = re.compile(r"\b(?:[Ss]eat \d+|[Ss]eats (?:\d+, )*\d+ and \d+)\b")
ADVICE_ON_ROUTES = re.compile(r" (?:GET|POST) /[^.]*\.")
PLAINER = {
    "This token holds no seat": "You have no seat",
    "Join it, or use another token.": "Join it first.",
    "This token holds": "You play for",
    "this token holds": "you play for",
    " Check the id and token.": "",
    " Leave out seat to take one that is.": "",
    "Name one that": "Choose someone who",
    "hand_out": "hand out drinks",
    "'s player has been erased": " has been erased",
}


class Cast:
    def __init__(self, names: Sequence[str | None]) -> None:
        """`names` are by seat, None if it is open. Namesakes are numbered in seat order."""
        keys = [name_key(name or "") for name in names]
        seen: Counter[str] = Counter()
        self._names: dict[int | None, str] = {}
        for seat, (name, key) in enumerate(zip(names, keys, strict=True)):
            seen[key] += 1
            if name is not None:
                mark = f" ({seen[key]})" if keys.count(key) > 1 else ""
                self._names[seat] = isolated(name) + mark

    @classmethod
    def of(cls, match: Document) -> Self:
        # An answer that release 1.0 stored has only the player's own name.
        return cls([s.get("name") or (s["player"] or {}).get("name") for s in match["seats"]])

    def __contains__(self, seat: int) -> bool:
        return seat in self._names

    def name(self, seat: int | None) -> str:
        return self._names.get(seat, SOMEBODY)

    def names(self, seats: Iterable[int]) -> str:
        return listed(map(self.name, seats))

    def do(self, seats: Sequence[int], one: str, several: str) -> str:
        """Such as "Ada wins", or "Ada and Bo win"."""
        return f"{self.names(seats)} {one if len(seats) == 1 else several}"


def listed(things: Iterable[object]) -> str:
    """Such as "1, 2 and 6"."""
    *others, last = map(str, things)
    return f"{', '.join(others)} and {last}" if others else last


def in_plain_words(detail: str, cast: Cast) -> str:
    """A refusal for a player to read: names in place of seats, and nothing of tokens or routes."""

    def named(found: re.Match[str]) -> str:
        seats = [int(number) for number in re.findall(r"\d+", found[0])]
        return cast.names(seats) if all(seat in cast for seat in seats) else found[0]

    detail = ADVICE_ON_ROUTES.sub("", detail)
    for technical, plain in PLAINER.items():
        detail = detail.replace(technical, plain)
    # Names go in last, so that none of the replacements can alter one.
    return SEATS.sub(named, detail)
