import gc
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import msgspec
from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.leagues.exports.verification import verify_standings
from games.rules.formats import UnknownFormat, matches_in
from games.rules.replay import Mismatch
from games.rules.verify import Verified, verify

LONGEST_FAULT = 600


class Command(BaseCommand):
    help = "Replay an export and check every die, result and standing. It needs no database."
    needs_database = False
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the export of a match, or one with many; - for stdin")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        document = _read(file)
        if isinstance(document, dict) and "head_to_head" in document:
            raise CommandError("Statistics have no events to check. Give the league's export.")
        if not (isinstance(document, dict) and isinstance(document.get("matches"), list)):
            self._report({"": _checked(document, "")}, "")
            return
        try:
            matches = matches_in(document)
        except UnknownFormat as refusal:
            raise CommandError(_one_line(str(refusal))) from None
        ended = [(n, each) for n, each in enumerate(matches, 1) if not _is_open(each)]
        progress = tqdm(ended, unit=" matches", delay=1, disable=None)
        checked = {f"Match {n}: ": _checked(match, f"Match {n}: ") for n, match in progress}
        is_a_leagues = "standings" in document or "league" in document
        of_standings = _standings_checked(document) if is_a_leagues else []
        self._report(checked, f" of {len(ended)} matches")
        if unchecked := len(matches) - len(ended):
            self.stdout.write(f"Not checked, because they are not over: {unchecked} more.")
        for line in of_standings:
            self.stdout.write(_one_line(line))

    def _report(self, checked: dict[str, Verified], of_what: str) -> None:
        events = sum(each.events for each in checked.values())
        lost = {which: rolls for which, (_, rolls) in checked.items() if rolls is not None}
        if any(lost.values()):
            self.stdout.write(f"Verified in part: all {events} events{of_what} follow the rules.")
        else:
            self.stdout.write(f"Verified: all {events} events{of_what} are right.")
        for which, rolls in lost.items():
            self.stdout.write(
                f"{which}The server lost this match's secret and went on from a new one. "
                f"Rolls from before that, whose dice cannot be checked: {rolls}."
            )


def _is_open(match: Any) -> bool:
    """It claims no result, and its secret is not out."""
    return isinstance(match, dict) and match.get("status") in ("waiting", "playing")


def _read(file: str) -> Any:
    # A large export is millions of objects, which the collector would walk again and again.
    gc.disable()
    try:
        text = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
        # PowerShell saves UTF-16, and Notepad may add a mark to UTF-8.
        wide = text.startswith((b"\xff\xfe", b"\xfe\xff"))
        return msgspec.json.decode(text.decode("utf-16" if wide else "utf-8-sig"))
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise CommandError(f"{file} is not JSON: {error}") from None
    finally:
        gc.freeze()
        gc.enable()


def _checked(document: Any, which: str) -> Verified:
    try:
        return verify(document)
    except Mismatch as mismatch:
        raise CommandError(_one_line(f"{which}{mismatch}")) from None


def _standings_checked(document: dict[str, Any]) -> list[str]:
    try:
        return verify_standings(document)
    except Mismatch as mismatch:
        raise CommandError(_one_line(str(mismatch))) from None


def _one_line(fault: str) -> str:
    """A fault quotes the file, which may hold line breaks, terminal codes or megabytes."""
    if len(fault) > LONGEST_FAULT:
        fault = f"{fault[: LONGEST_FAULT // 2]} ... {fault[-LONGEST_FAULT // 2 :]}"
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in fault)
