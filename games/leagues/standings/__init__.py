"""A league's table: results, then records, ratings, ranking, and the table itself.

`cache` keeps the records in PostgreSQL, and `revisions` says what has changed since.
"""
