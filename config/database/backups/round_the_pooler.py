"""Keeping pg_dump off a pooler, to whose other clients it would leave an empty search_path."""

import secrets

import psycopg
from django.conf import settings

from config.database import access, sessions
from config.errors import OperatorError, first_line

CONNECT_SECONDS = 10


def direct_address() -> access.Address:
    with access.connect() as usual:
        if sessions.is_direct(usual):
            return access.address()
        if settings.LISTEN_ADDRESS:
            direct = {"connect_timeout": CONNECT_SECONDS, **settings.LISTEN_ADDRESS}
            _check_same_database(usual, direct)
            return direct
    # A pooler in session mode, or a plain proxy, needs neither setting and does no harm.
    if settings.DATABASES["default"]["OPTIONS"]["prepare_threshold"] is None:
        raise OperatorError(
            "DATABASE_URL leads to a pooler, whose other clients a backup would disturb. "
            "Set TREY_LISTEN_URL to the database's direct address."
        )
    return access.address()


def _check_same_database(usual: psycopg.Connection[tuple[bool]], address: access.Address) -> None:
    lock, key = "SELECT pg_try_advisory_xact_lock(%s)", [secrets.randbits(63)]
    try:
        direct = psycopg.connect(**address)
    except psycopg.Error as error:
        raise OperatorError(
            f"Cannot reach the database; check TREY_LISTEN_URL ({first_line(error)})."
        ) from None
    with direct, usual.transaction():
        usual.execute(lock, key)
        if direct.execute(lock, key).fetchone() == (True,):
            raise OperatorError(
                "TREY_LISTEN_URL and DATABASE_URL lead to different databases. Correct one of them."
            )
