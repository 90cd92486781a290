"""The versions of what Trey stores and exports: old ones are read for good, newer ones refused.

A new field with a default needs no new format. Anything else adds a step to one of the two below.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec

from games.rules.refusals import Refusal

Document = dict[str, Any]


class UnknownFormat(Refusal):
    """A later Trey wrote it, and this one would misread it."""

    code = "unknown_format"


@dataclass(frozen=True)
class Format:
    #: The first step turns format 1 into format 2, and so on. None is ever removed.
    steps: tuple[Callable[[Document], Document], ...] = ()

    @property
    def current(self) -> int:
        return len(self.steps) + 1

    def check(self, what: str, number: object) -> int:
        if type(number) is not int or number < 1:
            raise UnknownFormat(f"{what} has no format that Trey writes: 1, 2 and so on.")
        if number > self.current:
            raise UnknownFormat(
                f"{what} has format {number}, from a later Trey; this one reads up to "
                f"{self.current}. Upgrade Trey to read it."
            )
        return number

    def read(self, what: str, number: object, document: Document) -> Document:
        """The document as the current format has it. `what` begins the sentence of a refusal."""
        for step in self.steps[self.check(what, number) - 1 :]:
            document = step(document)
        return document


#: A step takes `game`, `rules` and `position`, which is None for a variant or before the start.
#: A write leaves the row's number as it was, so a step must keep what is already in its new shape.
STORED = Format()
#: A step takes the export of one match. An export of many has the same number as its matches.
EXPORTED = Format()

STORED_FORMAT = STORED.current
EXPORT_FORMAT = EXPORTED.current


def read_stored_match(
    number: int, game: str, rules: str, position: str | None
) -> tuple[str, str | None]:
    """The JSON of a match's rules and position, which is not parsed unless it is old."""
    if number == STORED.current:
        return rules, position
    decode, encode = msgspec.json.decode, msgspec.json.encode
    stored = {"game": game, "rules": decode(rules), "position": position and decode(position)}
    stored = STORED.read("This match", number, stored)
    return encode(stored["rules"]).decode(), position and encode(stored["position"]).decode()


def read_stored_rules(number: int, game: str, rules: Document) -> Document:
    """A variant's."""
    stored = STORED.read("This variant", number, {"game": game, "rules": rules, "position": None})
    return dict(stored["rules"])


def read_export(export: Document) -> Document:
    return EXPORTED.read("The export", export.get("format"), export)


def matches_in(export: Document) -> list[Any]:
    """Those of a league's or a player's export, or of a hand-made list with no `format`."""
    EXPORTED.check("The export", export.get("format", 1))
    return list(export["matches"])
