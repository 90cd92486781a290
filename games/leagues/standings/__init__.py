"""A league's table: its results, added up into records, and then ranked.

`cache` keeps the records in PostgreSQL, and `revisions` says what has changed since.
"""
