from argparse import ArgumentParser
from typing import Any
from uuid import UUID

from django.core.management import BaseCommand, CommandError

from games.models import Correction
from games.privacy.erasure import erase
from players.models import Player


class Command(BaseCommand):
    help = "Erase a player and their guests for good, on behalf of someone who has no token."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("player", type=UUID, help="the player's id, as the admin shows it")

    def handle(self, *args: Any, player: UUID, **options: Any) -> None:
        people = Player.objects.filter(id=player).exclude(kind=Player.Kind.BOT)
        if not (people or Correction.objects.filter(deleted_player=player)):
            raise CommandError(f"No person has the id {player}.")
        erase(player)
        self.stdout.write("Erased. Backups made before now still hold the name.")
