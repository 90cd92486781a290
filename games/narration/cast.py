"""What the players at a table are called in a sentence."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Self

from players.names import isolated, name_key

#: A match as JSON.
Document = dict[str, Any]

SOMEBODY = "Somebody"


class Cast:
    def __init__(self, names: Sequence[str | None]) -> None:
        """By seat, and None for an open one. Namesakes are numbered in the order of their seats."""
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
