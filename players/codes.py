"""Codes that are easy to say across a room."""

import secrets

#: No 0, O, 1, I or L.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def new_code(length: int = 6) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def as_stored(typed: str) -> str:
    """Case, spaces and hyphens make no difference."""
    return "".join(typed.upper().replace("-", " ").split())
