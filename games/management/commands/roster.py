from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.leagues.imports.rosters.importing import import_roster
from games.leagues.imports.rosters.planning import plan, summary
from games.leagues.imports.rosters.reading import read_roster
from games.leagues.imports.rosters.roster import LARGEST_FILE, BadRoster, quoted
from games.models import League
from players.names import is_plain_text


class Command(BaseCommand):
    help = "Add a league's members from a CSV or xlsx file, all or none, and say what each row did."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league", help="the league's short name")
        parser.add_argument("file", help="with a name column, and optionally role and reference")
        parser.add_argument("--dry-run", action="store_true", help="only say what would be done")

    def handle(self, *args: Any, league: str, file: str, dry_run: bool, **options: Any) -> None:
        found = _league(league)
        try:
            roster = read_roster(_content(file))
            entries = roster.entries
            steps, codes = (plan(found, entries), {}) if dry_run else import_roster(found, entries)
        except BadRoster as bad:
            raise CommandError(f"Nothing was imported.\n{bad}") from None
        for step in steps:
            line, name, _, reference = step.entry
            who = f"{name} ({reference})" if reference else name
            code = f", claim code {codes[step.entry]}" if step.entry in codes else ""
            self.stdout.write(f"Line {line}: {step.outcome} {who}: {step.remark}{code}")
        for note in roster.notes:
            self.stderr.write(note, style_func=self.style.WARNING)
        self.stdout.write(f"{'Dry run, nothing saved' if dry_run else 'Saved'}: {summary(steps)}.")


def _league(slug: str) -> League:
    if is_plain_text(slug) and (league := League.objects.filter(slug=slug).first()):
        return league
    known = ", ".join(League.objects.values_list("slug", flat=True)[:20])
    advice = f"Try one of: {known}." if known else "Create one in the admin first."
    raise CommandError(f"No league has the short name {quoted(slug)}. {advice}")


def _content(file: str) -> bytes:
    try:
        with Path(file).open("rb") as opened:
            return opened.read(LARGEST_FILE + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
