"""What is read from a file of results, and how large one may be."""

from dataclasses import dataclass
from datetime import date
from datetime import time as time_of_day
from typing import NamedTuple
from uuid import UUID

from games.imports.sheets.sheet import Limits, Question
from players.names import name_key, reference_key

MOST_MATCHES, MOST_LINES = 20_000, 100_000
#: More than any game seats. Nothing is worked out for such a table.
CROWD = 20
LIMITS = Limits(
    file_bytes=32 * 1024 * 1024,
    lines=MOST_LINES,
    unpacked_bytes=64 * 1024 * 1024,
    xml_elements=3_000_000,
    seconds=20,
    too_long=f"A file may have up to {MOST_MATCHES:,} matches, in its first {MOST_LINES:,} lines. "
    "Split this one into several files.",
)


class Person(NamedTuple):
    name: str
    reference: str = ""
    #: Their player's id, in a league's own export.
    source_id: UUID | None = None

    @property
    def key(self) -> object:
        """The same for one person, however their name is typed."""
        return self.source_id or (reference_key(self.reference), name_key(self.name))


class Placing(NamedTuple):
    line: int
    person: Person
    place: int
    total: int | None = None
    turns: int = 1


class When(NamedTuple):
    day: date
    #: Actor the league's clock, unless it has a zone of its own.
    time: time_of_day | None = None


@dataclass(frozen=True, slots=True)
class Table:
    """One match, as the file has it."""

    line: int
    when: When
    #: The winner first.
    placings: tuple[Placing, ...]
    variant: str = ""
    ranked: bool = True
    voided: bool = False
    #: Its id, in a league's own export.
    source_id: UUID | None = None

    @property
    def details(self) -> str:
        totals = sorted((each.place, str(each.total), each.turns) for each in self.placings)
        return " ".join([self.variant, *(f"{total}/{turns}" for _, total, turns in totals)])


@dataclass(frozen=True)
class Results:
    tables: list[Table]
    #: What was guessed or passed over, in sentences.
    notes: list[str]
    #: What was taken for each of the choices that bear on this file.
    questions: list[Question]
