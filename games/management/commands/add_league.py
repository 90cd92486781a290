from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.leagues.access import OPERATOR
from games.leagues.league_settings import create_league
from players.core.problems import Problem


class Command(BaseCommand):
    help = "Make a league."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="its short name, which is part of its addresses")
        parser.add_argument("--name", help="by default, the short name")
        parser.add_argument("--public", action="store_true", help="anyone may see its standings")
        parser.add_argument("--time-zone", default="UTC", help="such as Europe/Dublin")

    def handle(self, *args: Any, slug: str, name: str | None, **options: Any) -> None:
        settings = {"public": options["public"], "time_zone": options["time_zone"]}
        try:
            league = create_league(slug, OPERATOR, name=name or slug, **settings)
        except Problem as problem:
            raise CommandError(problem.detail) from None
        kind = "public" if league.public else "private"
        self.stdout.write(f"Made the {kind} league {league.slug}, in {league.time_zone}.")
        self.stdout.write(f"To run it by API: trey league_token {league.slug} NAME")
