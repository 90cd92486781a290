"""A file of settings, which the server and every command read in the same way."""

import os
import re
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

ASSIGNMENT = re.compile(r"(?:export\s+)?([A-Za-z_]\w*)\s*=\s*([^\0]*)")


def load(file: Path) -> None:
    """Put the file in place of the environment's settings.

    A DATABASE_URL that a shell has exported for some other program must not be backed up as Trey's.
    """
    settings = read(file)
    for name in list(os.environ):
        if name in ("DATABASE_URL", "PORT") or name.startswith("TREY_"):
            del os.environ[name]
    os.environ.update(settings)


def read(file: Path) -> dict[str, str]:
    """Each line is NAME=value. But for a pair of quotes around it, a value is taken as written."""
    try:
        lines = file.read_text("utf-8-sig", "surrogateescape").split("\n")
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot read {file} ({error.strerror}). Check TREY_SETTINGS_FILE."
        ) from None
    settings = {}
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or line.startswith(("#", ";")):
            continue
        if not (assignment := ASSIGNMENT.fullmatch(line)):
            raise ImproperlyConfigured(f"Line {number} of {file} must be like NAME=value.")
        name, value = assignment.groups()
        settings[name] = value[1:-1] if re.fullmatch(r"""(["']).*\1""", value) else value
    return settings
