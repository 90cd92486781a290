from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from tqdm import tqdm

from games.imports.results.dates import ORDERS
from games.imports.results.importing import import_results
from games.imports.results.notes import counted
from games.imports.results.people import People
from games.imports.results.planning import plan
from games.imports.results.reading import read_results
from games.imports.results.reports import Report, report_on
from games.imports.results.scoring import WINS
from games.imports.results.tables import LIMITS
from games.imports.sheets.sheet import quoted
from games.leagues.access import OPERATOR
from games.management.arguments import league_called
from games.management.sheet_arguments import add_sheet_arguments, choices_in, content_of, refusals
from players.names import isolated

#: Fewer matches than this are written before a bar could be read.
WORTH_A_BAR = 1000


class Command(BaseCommand):
    help = "Import a league's past results from a spreadsheet, all or none, and only the new ones."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_sheet_arguments(parser, "CSV, xlsx, xls or ods: a row for each seat, or for each match")
        parser.add_argument("--dates", choices=list(ORDERS), help="if the dates do not show it")
        parser.add_argument("--wins", choices=list(WINS), help="which score, with no places")
        parser.add_argument(
            "--again",
            action="store_const",
            const="yes",
            help="also import the matches that were voided with a whole import",
        )

    def handle(self, *args: Any, league: str, file: str, dry_run: bool, **options: Any) -> None:
        found, choices = league_called(league), choices_in(options)
        again = bool(choices.again)
        with refusals():
            results = read_results(content_of(file, LIMITS), choices, People(found))
            if dry_run:
                report = report_on(found, plan(found, results, again))
            else:
                quiet = len(results.tables) < WORTH_A_BAR
                with tqdm(total=len(results.tables), unit=" matches", disable=quiet) as bar:

                    def show(done: int, of: int) -> None:
                        bar.total = of
                        bar.update(done - bar.n)

                    report = import_results(found, results, OPERATOR, Path(file).name, again, show)
        self._tell(report)
        self.stdout.write(f"{'Dry run, nothing saved' if dry_run else 'Saved'}: {report.summary}.")

    def _tell(self, report: Report) -> None:
        for member in report.members:
            reference = f" ({member.reference})" if member.reference else ""
            like = f". Is that {' or '.join(map(quoted, member.like))}?" if member.like else ""
            self.stdout.write(f"New member: {isolated(member.name)}{reference}{like}")
        notes = list(report.notes)
        if report.withdrawn:
            notes.append(
                f"Voided with an earlier import, and left so: {counted(report.withdrawn)}. "
                "To import them again, add --again."
            )
        for note in notes:
            self.stderr.write(note, style_func=self.style.WARNING)
