"""What the commands that read a spreadsheet share."""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from games.imports.sheets.sheet import BadSheet, Choices, Limits
from players.core.problems import Problem

#: How each question is answered at the command line.
ANSWERS = {
    "encoding": "Say which it is with --encoding, such as --encoding {first}.",
    "sheet": "Say which to read with --sheet.",
    "names": "Say which column has the names with --names, such as --names A or --names A+B.",
    "dates": "Say which with {all}.",
    "wins": "Say which with {all}.",
}


def add_sheet_arguments(parser: ArgumentParser, file_help: str) -> None:
    parser.add_argument("league", help="the league's short name")
    parser.add_argument("file", help=file_help)
    parser.add_argument("--dry-run", action="store_true", help="only say what would be done")
    parser.add_argument(
        "--encoding", help="of a CSV file, such as cp1250; by default it is guessed"
    )
    parser.add_argument("--sheet", help="of a workbook, if several could be meant")
    parser.add_argument("--names", help="the heading or letter of the names' column, or two: B+A")


def choices_in(options: dict[str, Any]) -> Choices:
    return Choices(**{each.name: options.get(each.name) or "" for each in fields(Choices)})


def content_of(file: str, limits: Limits) -> bytes:
    try:
        with Path(file).open("rb") as opened:
            return opened.read(limits.file_bytes + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None


@contextmanager
def refusals() -> Iterator[None]:
    try:
        yield
    except BadSheet as bad:
        lines = ["Nothing was imported.", *bad.faults]
        if bad.asks:
            choice, answers, _ = bad.asks
            every = " or ".join(f"--{choice} {answer}" for answer in answers)
            lines.append(ANSWERS[choice].format(first=next(iter(answers), ""), all=every))
        elif any("encoding" in fault for fault in bad.faults):
            lines.append("To name the encoding, use --encoding, such as --encoding cp1250.")
        raise CommandError("\n".join(lines)) from None
    except Problem as problem:
        raise CommandError(f"Nothing was imported.\n{problem.detail}") from None
