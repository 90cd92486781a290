"""Emptying the tables after a test, beside a server that is still at work on them.

TRUNCATE locks them one by one, and can deadlock with a background job, such as the review of a
match that has just ended. So it lets go of its locks when one is held, and tries again.
"""

import pytest
from django.db import OperationalError
from django.db.backends.postgresql.operations import DatabaseOperations
from psycopg.errors import LockNotAvailable

from tests.support.server import wait_until

# Django leaves out the tables that it does not manage.
EMPTY_THE_QUEUE = "DELETE FROM procrastinate_jobs"
# A server remembers the ids of content types, and outlives a test.
KEPT = {"django_content_type", "auth_permission"}


@pytest.fixture(scope="session", autouse=True)
def _flush_gives_way():
    flush, statements_for = DatabaseOperations.execute_sql_flush, DatabaseOperations.sql_flush

    def all_but_the_kept(operations, style, tables, **options):
        return statements_for(operations, style, sorted(set(tables) - KEPT), **options)

    def flushed(operations, statements):
        try:
            flush(operations, ["SET LOCAL lock_timeout = '20ms'", *statements, EMPTY_THE_QUEUE])
        except OperationalError as error:
            if not isinstance(error.__cause__, LockNotAvailable):
                raise
            return False
        return True

    def flush_when_free(operations, statements):
        wait_until(lambda: flushed(operations, statements))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(DatabaseOperations, "execute_sql_flush", flush_when_free)
        patch.setattr(DatabaseOperations, "sql_flush", all_but_the_kept)
        yield
