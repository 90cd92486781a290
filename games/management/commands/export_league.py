import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.leagues.exports.downloads import EXPORTS, TURN_WRITERS, Export
from games.leagues.filters import filter_from_text
from games.management.arguments import league_called
from players.core.problems import Invalid


class Command(BaseCommand):
    help = (
        "Export a league, or a part of it: whole, or its standings, results, statistics or turns."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league", help="its short name")
        parser.add_argument("--season", help="a season's short name; by default, all time")
        parser.add_argument("--since", help="the first day, by the league's clock, or a time")
        parser.add_argument("--until", help="the day after the last, or a time")
        parser.add_argument("--tournament", help="its id")
        parser.add_argument("--variant", help="its short name")
        parser.add_argument("--player", help="a player's id; for turns")
        parser.add_argument("--as", dest="kind", choices=list(EXPORTS), default="json")
        parser.add_argument("-o", "--output", type=Path, help="a file; by default, stdout")

    def handle(self, *args: Any, kind: str, output: Path | None, **options: Any) -> None:
        league = league_called(options["league"])
        if options["player"] and kind not in TURN_WRITERS:
            raise CommandError(f"--player goes with --as {' or '.join(TURN_WRITERS)}.")
        try:
            export = Export(league, kind, filter_from_text(options, league))
        except Invalid as problem:
            error = problem.errors[0]
            raise CommandError(f"--{error.parameter}: {error.detail}") from None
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
