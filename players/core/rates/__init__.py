"""Counting requests against the rates in the settings."""
