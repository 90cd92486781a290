from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from config.database import access
from config.database.backups.backup import back_up
from config.database.backups.backup import check as check_backup
from config.errors import OperatorError


class Command(BaseCommand):
    help = "Write all of Trey's data to one file. The server may be running."
    # It starts the database itself, since a mistyped data folder must not get a new, empty one.
    needs_database = False
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            default=Path(),
            help="the file to write, or a folder to write a dated file in (default: this folder)",
        )
        parser.add_argument("--replace", action="store_true", help="overwrite the file")
        parser.add_argument(
            "--check",
            action="store_true",
            help="then restore the file into a scratch database, and compare every table",
        )

    def handle(self, *args: Any, file: Path, replace: bool, check: bool, **options: Any) -> None:
        if file.is_dir():
            file /= f"trey-{datetime.now(UTC):%Y%m%d-%H%M%S}.dump"
        if not file.parent.is_dir():
            raise OperatorError(f"There is no folder {file.parent} to write the backup in.")
        if file.exists() and not file.is_file():
            raise OperatorError(f"{file} is not an ordinary file. Name another.")
        if file.exists() and not replace:
            raise OperatorError(f"{file} exists. Name another file, or add --replace.")
        if (cluster := access.embedded_cluster()) and not cluster.folder.exists():
            raise OperatorError(
                f"There is no database in {settings.DATA_DIR}. Set TREY_DATA_DIR or DATABASE_URL."
            )
        with access.database():
            summary = back_up(file, summarise=check)
            self.stdout.write(f"Backed up to {file} ({file.stat().st_size:,} bytes).")
            self.stdout.write(f"It is a copy of {access.describe()}.")
            if check:
                self.stdout.flush()
                check_backup(file, summary)
                rows = sum(table.rows for table in summary.values())
                self.stdout.write(
                    f"Checked: it restores, with the same {rows:,} rows in {len(summary)} tables."
                )
