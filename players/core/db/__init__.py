"""Prepared statements, retries and locks."""
