import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from datetime import date, datetime, time
from pathlib import Path
from typing import Any
from uuid import UUID

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.api.leagues.dates import EARLIEST, LATEST
from games.leagues.exports.downloads import EXPORTS, STATISTICS, Export
from games.leagues.seasons import season_named
from games.leagues.standings.window import Window
from games.leagues.statistics.coverage import tournament_with, variant_named
from games.management.arguments import league_called
from players.core.problems import Problem

#: Nothing is dated outside these, and a day far beyond them overflows in some time zones.
YEARS = range(EARLIEST.year, LATEST.year)


class Command(BaseCommand):
    help = "Export a league or a season: whole, or its standings, results, statistics or turns."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league", help="its short name")
        parser.add_argument("--season", help="a season's short name; by default, all time")
        day: dict[str, Any] = {"type": date.fromisoformat, "metavar": "YYYY-MM-DD"}
        parser.add_argument("--since", help="the first day, by the league's clock", **day)
        parser.add_argument("--until", help="the day after the last", **day)
        parser.add_argument("--tournament", type=UUID, help="its id; for statistics and turns")
        parser.add_argument("--variant", help="its short name; for statistics and turns")
        parser.add_argument("--as", dest="kind", choices=list(EXPORTS), default="json")
        parser.add_argument("-o", "--output", type=Path, help="a file; by default, stdout")

    def handle(self, *args: Any, kind: str, output: Path | None, **options: Any) -> None:
        league = league_called(options["league"])
        if (options["tournament"] or options["variant"]) and kind not in STATISTICS:
            raise CommandError(f"--tournament and --variant go with --as {', '.join(STATISTICS)}.")
        try:
            season = season_named(league, options["season"]) if options["season"] else None
            tournament = options["tournament"] and tournament_with(league, options["tournament"])
            variant = variant_named(league, options["variant"]) if options["variant"] else None
        except Problem as problem:
            raise CommandError(problem.errors[0].detail) from None
        days = (options["since"], options["until"])
        if any(day and day.year not in YEARS for day in days):
            raise CommandError(f"Give days in the years {YEARS[0]} to {YEARS[-1]}.")
        since, until = (day and datetime.combine(day, time(), league.zone) for day in days)
        if since and until and since >= until:
            raise CommandError("--until must come after --since: it is the day after the last.")
        export = Export(league, season, kind, True, Window(since, until), tournament, variant)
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
