"""A file as it is being read: its rows, what its owner is asked, and what they are told."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import Struct

from games.imports.cells import is_blank, keyword, quoted, shown

MOST_FAULTS_SHOWN, MOST_ROWS_SHOWN = 50, 12
#: How many rows are looked at to see whether a column fits its role.
SAMPLE = 200
#: A line's number, and what is wrong there.
Fault = tuple[int, str]


class Row(NamedTuple):
    line: int
    cells: list[str]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if not is_blank(cell)]


@dataclass(frozen=True)
class Limits:
    file_bytes: int
    #: Empty lines and a title count too.
    lines: int
    unpacked_bytes: int
    xml_elements: int
    #: Of processor time, for a workbook.
    seconds: int
    too_long: str


class Choices(Struct, frozen=True):
    """The answers that have been given. Each is also a flag of the commands."""

    encoding: str = ""
    sheet: str = ""
    #: The line that has the headings, or 0.
    header: str = ""
    #: Roles, by a column's letter or heading.
    columns: dict[str, str] = {}
    #: The column of names, or the columns of a name's parts with a plus between.
    names: str = ""
    dates: str = ""
    commas: str = ""
    gaps: str = ""
    wins: str = ""
    earlier: str = ""
    again: str = ""


class Question(Struct, frozen=True):
    #: The field of `Choices` that answers it.
    choice: str
    #: Each answer's label, by its value.
    answers: dict[str, str]
    #: Empty while the question is open.
    taken: str = ""


class Column(NamedTuple):
    """A column as the preview shows it."""

    letter: str
    heading: str
    first_cells: list[str]
    role: str
    #: The role is only a proposal, or empty, until the file's owner has chosen one.
    is_open: bool


class Report(Struct, frozen=True):
    """What the preview shows and the commands print: why a file is refused, or what it gives."""

    columns: list[Column]
    questions: list[Question]
    faults: list[str] = []
    #: The field of `Choices` that is waiting for an answer.
    asks: str = ""
    at_issue: list[Row] = []

    summary: str = ""
    notes: list[str] = []
    #: A roster's rows, or the first new matches: the line, who or when, any outcome, and details.
    items: list[tuple[int, str, str, str]] = []
    #: How many matches are added.
    added: int = 0
    #: Each new member, and any names that theirs may be a slip for.
    members: list[tuple[str, str]] = []
    #: The first few matches that are voided.
    replaced: list[str] = []


class BadSheet(Exception):
    """What must be put right, or answered, before any of the file is imported."""

    def __init__(self, *faults: str, lines: Iterable[int] = (), asks: str = "") -> None:
        self.faults = list(faults[:MOST_FAULTS_SHOWN])
        if len(faults) > MOST_FAULTS_SHOWN:
            self.faults.append(f"And {len(faults) - MOST_FAULTS_SHOWN:,} more.")
        #: The rows at issue.
        self.lines = sorted(set(lines))
        #: The field of `Choices` that would settle it, if any would.
        self.asks = asks
        super().__init__("\n".join(self.faults))


class TooLarge(BadSheet):
    """The file is past one of its limits."""


@dataclass
class Sheet:
    """One reading of a file. It gathers what the preview shows, also when the file is refused."""

    data: bytes
    limits: Limits
    choices: Choices = field(default_factory=Choices)
    #: What was chosen for earlier files, by their `digest`.
    remembered: Mapping[str, Choices] = field(default_factory=dict)

    #: The rows above the header, the header, and the rows below. Line 0 is no header.
    titles: list[Row] = field(default_factory=list)
    header: Row = field(default_factory=lambda: Row(0, []))
    rows: list[Row] = field(default_factory=list)
    #: The lines whose cells a stray comma has pushed out of their columns.
    overfull: set[int] = field(default_factory=set)
    columns: list[Column] = field(default_factory=list)
    questions: dict[str, Question] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def answer(
        self,
        choice: str,
        answers: dict[str, str],
        why: str = "",
        lines: Iterable[int] = (),
        only: str = "",
    ) -> str:
        """The answer that was given, or else the `only` one that fits. With neither, it asks."""
        taken: str = getattr(self.choices, choice) or only
        if taken not in answers:
            why = f"{quoted(taken)} is not one of the choices." if taken else why
            self.questions[choice] = Question(choice, answers)
            raise BadSheet(why, lines=lines, asks=choice)
        self.questions[choice] = Question(choice, answers, taken)
        return taken

    def report(self, **found: Any) -> Report:
        return Report(self.columns, [*self.questions.values()], **found)

    def refusal(self, bad: BadSheet) -> Report:
        lines = bad.lines[:MOST_ROWS_SHOWN]
        rows = [row for row in [*self.titles, self.header, *self.rows] if row.line in lines]
        at_issue = [Row(row.line, [*map(shown, row.cells)]) for row in rows if row.cells]
        return self.report(faults=bad.faults, asks=bad.asks, at_issue=at_issue)

    def sample(self, column: int) -> list[str]:
        return [cell for row in self.rows[:SAMPLE] if not is_blank(cell := row.at(column))]

    def fits(self, column: int, test: Callable[[str], object]) -> bool:
        """Whether most of a column's first cells pass the test."""
        cells = self.sample(column)
        return sum(bool(test(cell)) for cell in cells) * 2 > len(cells)

    @cached_property
    def width(self) -> int:
        """As far as the header and the first rows go."""
        rows = [self.header, *self.rows[:SAMPLE]]
        return max((at + 1 for row in rows for at, cell in enumerate(row.cells) if cell), default=0)

    @property
    def digest(self) -> str:
        """Of the headings, which may be people's names. It is empty if there are none."""
        headings = "\n".join(map(keyword, self.header.cells)).rstrip()
        return headings and hashlib.sha256(f"{self.width} {headings}".encode()).hexdigest()


def refuse_any(faults: Iterable[Fault]) -> None:
    if found := sorted(set(faults)):
        raise BadSheet(
            *(f"Line {line}: {fault}" for line, fault in found), lines=(line for line, _ in found)
        )


def counted(count: int, one: str = "match", many: str = "matches") -> str:
    return f"{count:,} {one if count == 1 else many}"


def on_lines(numbers: Sequence[int]) -> str:
    """Such as "line 11". A bare number would read as a count."""
    return f"{'lines' if numbers[1:] else 'line'} {some_of(numbers, 10)}"


def some_of(items: Iterable[object], most: int = 20) -> str:
    listed = list(map(str, items))
    return ", ".join(listed[:most]) + (f" and {len(listed) - most:,} more" if listed[most:] else "")
