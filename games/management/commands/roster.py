from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from games.imports.columns import ROSTER_ROLES
from games.imports.rosters import LIMITS, Entry, import_roster, preview_roster
from games.leagues.access import OPERATOR
from games.management.arguments import league_called
from games.management.sheet_arguments import add_sheet_arguments, sheet_in


class Command(BaseCommand):
    help = "Add a league's members from a spreadsheet, all or none, and say what each row did."

    def add_arguments(self, parser: ArgumentParser) -> None:
        file_help = "CSV, xlsx, xls or ods: names, and perhaps role and reference"
        add_sheet_arguments(parser, file_help, ROSTER_ROLES)

    def handle(self, *args: Any, league: str, file: str, dry_run: bool, **options: Any) -> None:
        found = league_called(league)
        with sheet_in(file, LIMITS, options) as sheet:
            if dry_run:
                report, codes = preview_roster(found, sheet), dict[Entry, str]()
            else:
                report, codes = import_roster(found, sheet, OPERATOR)
        claims = {entry.line: f", claim code {code}" for entry, code in codes.items()}
        for line, who, outcome, remark in report.items:
            self.stdout.write(f"Line {line}: {outcome} {who}: {remark}{claims.get(line, '')}")
        for note in report.notes:
            self.stderr.write(note, style_func=self.style.WARNING)
        self.stdout.write(f"{'Dry run, nothing saved' if dry_run else 'Saved'}: {report.summary}.")
