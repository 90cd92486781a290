"""Imports of results."""
