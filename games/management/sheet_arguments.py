"""What the commands that read a spreadsheet share. Each flag answers a question of the preview."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from shlex import quote
from typing import Any

from django.core.management import CommandError

from games.imports.sheets import BadSheet, Choices, Limits, Report, Sheet
from players.core.problems import Problem


def add_sheet_arguments(parser: ArgumentParser, file_help: str, roles: Iterable[str]) -> None:
    def column_and_role(text: str) -> tuple[str, str]:
        column, _, role = text.rpartition("=")
        if not column or role not in roles:
            raise ArgumentTypeError(f"give a column, “=” and one of {', '.join(roles)}")
        return column, role

    parser.add_argument("league", help="the league's short name")
    parser.add_argument("file", help=file_help)
    parser.add_argument("--dry-run", action="store_true", help="only say what would be done")
    parser.add_argument("--encoding", help="of a CSV file that is not UTF-8, such as cp1250")
    parser.add_argument("--sheet", help="of a workbook, if several could be meant")
    parser.add_argument("--header", metavar="LINE", help="the line of the headings, or 0 for none")
    parser.add_argument(
        "--column",
        action="append",
        type=column_and_role,
        metavar="COLUMN=ROLE",
        help=f"by its letter or heading, what a column holds: {', '.join(roles)}",
    )
    parser.add_argument("--names", help="the heading or letter of the names' column, or two: B+A")


@contextmanager
def sheet_in(file: str, limits: Limits, options: dict[str, Any]) -> Iterator[Sheet]:
    """A refusal of the sheet becomes the command's error."""
    try:
        with Path(file).open("rb") as opened:
            data = opened.read(limits.file_bytes + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
    given = {name: options[name] for name in Choices.__struct_fields__ if options.get(name)}
    sheet = Sheet(data, limits, Choices(columns=dict(options["column"] or ()), **given))
    try:
        yield sheet
    except BadSheet as bad:
        report = sheet.refusal(bad)
        lines = ["Nothing was imported.", *report.faults, *_how_to_answer(report)]
        raise CommandError("\n".join(lines)) from None
    except Problem as problem:
        raise CommandError(f"Nothing was imported.\n{problem.detail}") from None


def _how_to_answer(report: Report) -> Iterator[str]:
    if report.asks:
        yield from (f"  {line}: {' | '.join(cells)}" for line, cells in report.at_issue)
    if report.asks == "columns":
        asked = [column for column in report.columns if column.is_open]
        flags = " ".join(f"--column {each.letter}={each.role or 'ROLE'}" for each in asked)
        yield f"Say what each column holds, as with {flags or '--column B=ROLE'}."
        yield "--help lists the roles, and the role “ignore” leaves a column out."
    for question in (each for each in report.questions if each.choice == report.asks):
        yield "Say which with one of these:"
        for answer, label in question.answers.items():
            flag = f"--{answer}" if report.asks == "earlier" else f"--{report.asks} {quote(answer)}"
            yield f"  {flag:<22} {label}" if label != answer else f"  {flag}"
