"""Backing up, restoring, and checking that a backup restores."""
