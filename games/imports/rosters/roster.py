"""What is read from a roster's file, and how large one may be."""

from dataclasses import dataclass, field
from typing import NamedTuple

from games.imports.sheets.sheet import Limits, Question

LARGEST_FILE = 2 * 1024 * 1024
MOST_MEMBERS = 5000
MOST_LINES = 4 * MOST_MEMBERS
LIMITS = Limits(
    file_bytes=LARGEST_FILE,
    lines=MOST_LINES,
    unpacked_bytes=16 * 1024 * 1024,
    xml_elements=300_000,
    seconds=5,
    too_long=f"A roster may have up to {MOST_MEMBERS:,} members, in its first {MOST_LINES:,} "
    "lines. Split this one into several files.",
)


class Entry(NamedTuple):
    """One person on the roster. The role and the reference are empty unless the file gives them."""

    line: int
    name: str
    role: str = ""
    reference: str = ""


@dataclass(frozen=True)
class Roster:
    entries: list[Entry]
    #: What was guessed or passed over, in sentences.
    notes: list[str]
    #: Which columns, and which encoding or sheet, were taken.
    questions: list[Question] = field(default_factory=list)
