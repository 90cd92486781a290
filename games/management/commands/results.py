from argparse import ArgumentParser
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from tqdm import tqdm

from games.imports.columns import RESULTS_ROLES
from games.imports.dates import READINGS
from games.imports.results import import_results, preview_results
from games.imports.tables import LIMITS
from games.leagues.access import OPERATOR
from games.management.arguments import league_called
from games.management.sheet_arguments import add_sheet_arguments, sheet_in

#: Fewer matches than this are written before a bar could be read.
WORTH_A_BAR = 1000
#: The flags that are needed only where a file has two readings.
ANSWERS = {
    "dates": ([*READINGS], "the order of day, month and year, or the year that days count from"),
    "wins": (["low", "high"], "which score wins"),
    "commas": (["name", "list"], "what a cell such as “Lee, Sam” is"),
    "gaps": (["split", "join"], "whether an empty row ends a match"),
}


class Command(BaseCommand):
    help = "Import a league's past results from a spreadsheet, all or none, and only the new ones."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_sheet_arguments(parser, "CSV, xlsx, xls or ods", RESULTS_ROLES)
        for name, (answers, question) in ANSWERS.items():
            parser.add_argument(f"--{name}", choices=answers, help=question)
        earlier = parser.add_mutually_exclusive_group()
        for answer, deed in (("replace", "void"), ("add", "keep")):
            earlier.add_argument(
                f"--{answer}",
                dest="earlier",
                action="store_const",
                const=answer,
                help=f"{deed} what earlier imports have on the file's days, and it does not",
            )
        parser.add_argument(
            "--again",
            action="store_const",
            const="yes",
            help="also import the matches that were voided with a whole import",
        )

    def handle(self, *args: Any, league: str, file: str, dry_run: bool, **options: Any) -> None:
        found = league_called(league)
        with sheet_in(file, LIMITS, options) as sheet, ExitStack() as stack:
            bar = cache(lambda total: stack.enter_context(tqdm(total=total, unit=" matches")))

            def show(done: int, of: int) -> None:
                if of >= WORTH_A_BAR:
                    bar(of).update(done - bar(of).n)

            if dry_run:
                report = preview_results(found, sheet)
            else:
                report = import_results(found, sheet, OPERATOR, Path(file).name, show)
        for member, like in report.members:
            self.stdout.write(f"New member: {member}" + (f". Is that {like}?" if like else ""))
        for match in report.replaced:
            self.stdout.write(f"Voided: {match}")
        for note in report.notes:
            self.stderr.write(note, style_func=self.style.WARNING)
        self.stdout.write(f"{'Dry run, nothing saved' if dry_run else 'Saved'}: {report.summary}.")
