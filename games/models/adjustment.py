"""Bonuses and penalties."""
