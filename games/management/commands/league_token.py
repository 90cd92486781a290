from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.leagues.access import OPERATOR
from games.leagues.members.managers import create_league_token
from games.management.arguments import league_called
from players.core.problems import Problem


class Command(BaseCommand):
    help = "Make a token with which a program manages one league. It is the last line printed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league", help="its short name")
        parser.add_argument("name", help="the program's, as the league's corrections will show it")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        league = league_called(options["league"])
        try:
            _, token = create_league_token(league, name, OPERATOR)
        except Problem as problem:
            raise CommandError(problem.detail) from None
        self.stdout.write(f"This token manages {league.slug} until it is revoked in the admin.")
        self.stdout.write("It is shown only this once.")
        self.stdout.write(token)
