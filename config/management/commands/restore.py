from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from config.database import access
from config.database.backups.restore import restore
from config.errors import OperatorError
from games.matches.sealed_secrets import forget_other_servers
from games.models import Match
from players.models import Player

WITHOUT_THEIR_KEY = (
    "Running matches sealed under a key that this machine lacks: {count:,}. To keep their dice "
    "checkable, copy the old data folder's secret_key into {folder} (or set the old "
    "TREY_SECRET_KEY or TREY_DICE_KEY) before you start the server. Otherwise each goes on from a "
    "new secret."
)


class Command(BaseCommand):
    help = "Fill the database from a file made by `trey backup`. Stop the server first."
    # It starts the database itself, once it knows that there is a file.
    needs_database = False
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="the backup")
        parser.add_argument(
            "--replace", action="store_true", help="discard Trey's data in the database"
        )
        parser.add_argument("--schema", help="which to take, if the file holds Trey in several")

    def handle(
        self, *args: Any, file: Path, replace: bool, schema: str | None, **options: Any
    ) -> None:
        if not file.is_file():
            raise OperatorError(f"There is no file {file}.")
        with access.database():
            restore(file.absolute(), replace=replace, schema=schema)
            self.stdout.write(f"Restored {file}.")
            self.stdout.write(
                f"It went into {access.describe()}. "
                f"Players: {Player.objects.count():,}. Matches: {Match.objects.count():,}."
            )
            if count := forget_other_servers():
                self.stdout.write(WITHOUT_THEIR_KEY.format(count=count, folder=settings.DATA_DIR))
