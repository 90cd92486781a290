from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from games.imports.rosters.importing import import_roster
from games.imports.rosters.planning import plan, summary
from games.imports.rosters.reading import read_roster
from games.imports.rosters.roster import LIMITS
from games.leagues.access import OPERATOR
from games.management.arguments import league_called
from games.management.sheet_arguments import add_sheet_arguments, choices_in, content_of, refusals
from players.names import isolated


class Command(BaseCommand):
    help = "Add a league's members from a spreadsheet, all or none, and say what each row did."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_sheet_arguments(parser, "CSV, xlsx, xls or ods: names, and perhaps role and reference")

    def handle(self, *args: Any, league: str, file: str, dry_run: bool, **options: Any) -> None:
        found = league_called(league)
        with refusals():
            roster = read_roster(content_of(file, LIMITS), choices_in(options))
            entries = roster.entries
            steps, codes = (
                (plan(found, entries), {}) if dry_run else import_roster(found, entries, OPERATOR)
            )
        for step in steps:
            line, name, _, reference = step.entry
            who = f"{isolated(name)} ({reference})" if reference else isolated(name)
            code = f", claim code {codes[step.entry]}" if step.entry in codes else ""
            self.stdout.write(f"Line {line}: {step.outcome} {who}: {step.remark}{code}")
        for note in roster.notes:
            self.stderr.write(note, style_func=self.style.WARNING)
        self.stdout.write(f"{'Dry run, nothing saved' if dry_run else 'Saved'}: {summary(steps)}.")
