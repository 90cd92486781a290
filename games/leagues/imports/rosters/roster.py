"""What is read from a roster's file, what can be wrong with one, and how large one may be."""

from dataclasses import dataclass
from typing import NamedTuple

LARGEST_FILE = 2 * 1024 * 1024
MOST_MEMBERS = 5000
#: Empty lines and a title count too.
MOST_LINES = 4 * MOST_MEMBERS
#: What lies beyond these is not read. No name or reference is near that long.
MOST_COLUMNS, LONGEST_CELL = 100, 200
MOST_FAULTS_SHOWN = 50


class Unreadable(str):
    """In place of a cell's text: what is wrong with it, should its column be one that is read."""


class Row(NamedTuple):
    line: int
    cells: list[str]


class Entry(NamedTuple):
    """One person on the roster. The role and the reference are empty unless the file gives them."""

    line: int
    name: str
    role: str = ""
    reference: str = ""


@dataclass(frozen=True)
class Roster:
    entries: list[Entry]
    #: What was passed over, in sentences.
    notes: list[str]


class BadRoster(Exception):
    """Everything that must be put right before any of the file is imported."""

    def __init__(self, *faults: str) -> None:
        self.faults = list(faults[:MOST_FAULTS_SHOWN])
        if len(faults) > MOST_FAULTS_SHOWN:
            self.faults.append(f"And {len(faults) - MOST_FAULTS_SHOWN:,} more.")
        super().__init__("\n".join(self.faults))


def too_long() -> BadRoster:
    return BadRoster(
        f"A roster may have up to {MOST_MEMBERS:,} members, in its first {MOST_LINES:,} lines. "
        "Split this one into several files."
    )


def quoted(text: str) -> str:
    """A cell in a message: short, and with nothing that could move a terminal's cursor."""
    shown = "".join(
        char if char.isprintable() else "\N{REPLACEMENT CHARACTER}" for char in text[:50]
    )
    return f"“{shown}{'…' if len(text) > 50 else ''}”"
