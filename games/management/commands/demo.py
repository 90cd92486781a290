from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.leagues.demo import MATCHES, demo_league, play_demo
from games.tournaments.demo import add_demo_tournaments
from players.core.problems import Problem


class Command(BaseCommand):
    help = "Make the public league `demo`, with a cup and a night. Running it again adds nothing."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            league = demo_league()
            with tqdm(total=MATCHES, unit=" matches", delay=0.5, disable=None) as progress:
                for played in play_demo(league):
                    progress.update(played - progress.n)
            add_demo_tournaments(league)
        except Problem as problem:
            raise CommandError(problem.detail) from None
        ranked = league.matches.counted().filter(ranked=True).count()
        self.stdout.write(
            f"The league {league.slug} has {ranked} ranked matches. "
            f"See /leagues/{league.slug}/ or /api/v1/leagues/{league.slug}/standings."
        )
