"""Migrations and programs written for release 1.0 find the codes here."""

from players.codes import ALPHABET, as_stored, new_code

__all__ = ["ALPHABET", "as_stored", "new_code"]
