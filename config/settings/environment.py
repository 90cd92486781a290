"""Typed readers of environment variables. An empty variable counts as unset.

A bad value raises `ImproperlyConfigured`, which the `trey` command shows as one line.
"""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from django.core.exceptions import ImproperlyConfigured

from config import settings_file
from config.errors import BadValue

T = TypeVar("T")

# Taken out, so that a child process keeps the values that its parent started with.
if _file := os.environ.pop("TREY_SETTINGS_FILE", "").strip():
    settings_file.load(Path(_file))

_FLAGS = {
    **dict.fromkeys(("on", "true", "yes", "1"), True),
    **dict.fromkeys(("off", "false", "no", "0"), False),
}


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def parsed(
    name: str, default: T, parse: Callable[[str], T], expected: str, *, secret: bool = False
) -> T:
    """Read a value with `parse`, which raises ValueError or KeyError for a bad one.

    `expected` completes the sentence "NAME must be ...". A secret is not repeated in the error.
    """
    value = text(name)
    if not value:
        return default
    try:
        return parse(value)
    except (ValueError, KeyError) as error:
        given = "" if secret else f", not {value!r}"
        fault = f" {error}." if isinstance(error, BadValue) else ""
        raise ImproperlyConfigured(f"{name} must be {expected}{given}.{fault}") from None


def flag(name: str, default: bool) -> bool:
    return parsed(name, default, lambda value: _FLAGS[value.lower()], "on or off")


def integer(name: str, default: int, *, least: int = 0, most: int = 1_000_000_000) -> int:
    def parse(value: str) -> int:
        if not least <= int(value) <= most:
            raise ValueError
        return int(value)

    return parsed(name, default, parse, f"a whole number from {least} to {most}")


def choice(name: str, default: str, choices: Sequence[str]) -> str:
    known = {option.lower(): option for option in choices}
    return parsed(name, default, lambda value: known[value.lower()], f"one of {', '.join(choices)}")
