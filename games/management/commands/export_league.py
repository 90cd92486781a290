import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.leagues.exports.downloads import EXPORTS, Export
from games.leagues.seasons import season_named
from games.models import League
from players.core.problems import Problem


class Command(BaseCommand):
    help = "Export a league or one of its seasons as JSON, or its standings or results as CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league", help="its short name")
        parser.add_argument("--season", help="a season's short name; by default, all time")
        parser.add_argument("--as", dest="kind", choices=list(EXPORTS), default="json")
        parser.add_argument("-o", "--output", type=Path, help="a file; by default, stdout")

    def handle(self, *args: Any, kind: str, output: Path | None, **options: Any) -> None:
        league = League.objects.filter(slug=options["league"]).first()
        if league is None:
            known = ", ".join(League.objects.values_list("slug", flat=True)[:20]) or "none yet"
            raise CommandError(f"No league is called {options['league']}. Leagues: {known}.")
        try:
            season = season_named(league, options["season"]) if options["season"] else None
        except Problem as problem:
            raise CommandError(problem.errors[0].detail) from None
        export = Export(league, season, kind)
        with tqdm(total=export.matches().count(), unit=" matches", delay=1, disable=None) as bar:
            try:
                _write(export.pieces(bar.update), output)
            except OSError as error:
                raise CommandError(f"Cannot write {output or 'it'}: {error.strerror}.") from None
        if output:
            self.stdout.write(f"Wrote {output}.")


def _write(pieces: Iterable[bytes], path: Path | None) -> None:
    """A file appears whole or not at all."""
    if path is None:
        sys.stdout.buffer.writelines(pieces)
        sys.stdout.buffer.flush()
        return
    # A pipe or a device is written to, and never replaced.
    in_place = path.exists() and not path.is_file()
    partial = path if in_place else path.resolve().with_name(f"{path.name}.partial")
    try:
        with partial.open("wb") as file:
            file.writelines(pieces)
        if not in_place:
            partial.replace(path.resolve())
    finally:
        if not in_place:
            partial.unlink(missing_ok=True)
