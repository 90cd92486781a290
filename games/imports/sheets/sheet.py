"""What is read from a file, what can be wrong with one, and what its owner may be asked."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from players.names import isolated

#: What lies beyond these is not read. No name or reference is near that long.
MOST_COLUMNS, LONGEST_CELL = 100, 200
MOST_FAULTS_SHOWN = 50
SAVE_AGAIN = "Save it as an Excel workbook (.xlsx) or as “CSV UTF-8”."


class Unreadable(str):
    """In place of a cell's text: what is wrong with it, should its column be one that is read."""


class DateCell(Unreadable):
    """A workbook's date or time, which is a fault in any column but that of the dates."""

    iso: str


class Row(NamedTuple):
    line: int
    cells: list[str]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


#: How much a row looks like the header: None if not at all. The first number says how surely.
Merit = Callable[[Row], tuple[int, int] | None]
#: A line's number, and what is wrong there.
Fault = tuple[int, str]


@dataclass(frozen=True)
class Choices:
    """What the file's owner has said about it. What is left empty is found out, or asked."""

    encoding: str = ""
    sheet: str = ""
    #: A column's heading or letter, or two of them with a plus between.
    names: str = ""
    dates: str = ""
    wins: str = ""
    again: str = ""


class Question(NamedTuple):
    """One of the `Choices`: the answers on offer with their labels, and the one that was taken."""

    choice: str
    answers: dict[str, str]
    taken: str = ""


@dataclass(frozen=True)
class Limits:
    file_bytes: int
    #: Empty lines and a title count too.
    lines: int
    unpacked_bytes: int
    xml_elements: int
    #: Of processor time, for an .xls or .ods file.
    seconds: int
    too_long: str


@dataclass(frozen=True)
class Sheet:
    header: Row | None
    #: Those below the header, or all of them if there is none.
    rows: list[Row]
    #: The lines whose cells a stray comma has pushed out of their columns.
    overfull: frozenset[int] = frozenset()
    #: The encoding or the sheet that was taken.
    questions: list[Question] = field(default_factory=list)
    guessed_encoding: str = ""
    #: Other encodings would do as well, so a name is asked about if they read it otherwise.
    rival_encodings: tuple[str, ...] = ()


class BadSheet(Exception):
    """Everything that must be put right, or answered, before any of the file is imported."""

    def __init__(self, *faults: str, asks: Question | None = None) -> None:
        self.faults, self.asks = list(faults[:MOST_FAULTS_SHOWN]), asks
        #: What had been settled by then. Another answer to one of these may be the cure.
        self.questions: list[Question] = []
        if len(faults) > MOST_FAULTS_SHOWN:
            self.faults.append(f"And {len(faults) - MOST_FAULTS_SHOWN:,} more.")
        super().__init__("\n".join(self.faults))

    @property
    def all_questions(self) -> list[Question]:
        """The one that must be answered comes first."""
        if not self.asks:
            return self.questions
        return [self.asks, *(each for each in self.questions if each.choice != self.asks.choice)]


class TooLarge(BadSheet):
    """The file is past one of its `Limits`."""


class BadCell(Exception):
    """Its message follows “Line 7: ”."""


def refuse_any(faults: Iterable[Fault]) -> None:
    if found := sorted(set(faults)):
        raise BadSheet(*(f"Line {line}: {fault}" for line, fault in found))


def quoted(text: str) -> str:
    """A cell in a message: short, and with nothing that could move a terminal's cursor."""
    shown = "".join(
        char if char.isprintable() else "\N{REPLACEMENT CHARACTER}" for char in text[:50]
    )
    return f"“{isolated(shown)}{'…' if len(text) > 50 else ''}”"


def on_lines(numbers: Sequence[int]) -> str:
    """Such as "line 11". A bare number would read as a count."""
    return f"{'lines' if numbers[1:] else 'line'} {some_of(numbers, 10)}"


def some_of(items: Iterable[object], most: int = 20) -> str:
    listed = list(map(str, items))
    return ", ".join(listed[:most]) + (f" and {len(listed) - most:,} more" if listed[most:] else "")
