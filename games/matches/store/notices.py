"""Telling every server's streams which matches have changed.

PostgreSQL commits one notifying transaction at a time, so no move carries its own NOTIFY. A notice
follows the commit, and may be lost in a crash: `games.live` also checks what it watches.
"""

import logging
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from uuid import UUID

from django.db import Error, connection, transaction

from players.core.db import prepared

logger = logging.getLogger("trey")

#: A notice has a line for each match: "<match> <account> <account> ...".
CHANNEL = "trey_matches"
#: PostgreSQL refuses a payload of 8,000 bytes.
LONGEST_NOTICE = 7999
#: A worker that was idle sends at once. A busy one gathers for this long between its notices.
GATHER_SECONDS = 0.02

Batch = dict[UUID, set[UUID | None]]


class Outbox:
    """A web worker's thread sends what has gathered. Any other process sends as it goes."""

    def __init__(self) -> None:
        self.gathering = False
        self._batch: Batch = {}
        self._filled = threading.Event()
        self._sending = threading.Lock()

    def add(self, match_id: UUID, account_ids: set[UUID | None]) -> None:
        if not self.gathering:
            send({match_id: account_ids})
            return
        # No lock: a worker's threads are greenlets, and nothing here yields.
        if not self._batch:
            self._filled.set()
        self._batch.setdefault(match_id, set()).update(account_ids)

    def start(self) -> None:
        self.gathering = True
        threading.Thread(target=self._keep_sending, name="notices", daemon=True).start()

    def stop(self) -> None:
        """Requests that are still running send their own notices."""
        self.gathering = False
        self._filled.set()
        self._flush()

    def _keep_sending(self) -> None:
        while self._filled.wait() and self.gathering:
            self._filled.clear()
            try:
                self._flush()
            except Exception:
                logger.exception("Notices for streams could not be sent.")
            time.sleep(GATHER_SECONDS)

    def _flush(self) -> None:
        with self._sending:
            batch, self._batch = self._batch, {}
            send(batch)


outbox = Outbox()


def announce(match_id: UUID, account_ids: Iterable[UUID | None] = ()) -> None:
    """The match has a new version or deadline. Name the accounts at its table, before and after.

    Inside a transaction, nothing is sent unless it commits.
    """
    if connection.in_atomic_block:
        transaction.on_commit(partial(outbox.add, match_id, set(account_ids)))
    else:
        outbox.add(match_id, set(account_ids))


def send(batch: Batch) -> None:
    # The change is committed, so its caller must not be told that it failed.
    with suppress(Error):
        for payload in payloads(batch):
            notify(payload)


def notify(payload: str) -> None:
    prepared.rows("SELECT pg_notify(%s, %s)", [CHANNEL, payload])


def payloads(batch: Batch) -> Iterator[str]:
    payload = ""
    for match_id, account_ids in batch.items():
        line = " ".join(map(str, [match_id, *filter(None, account_ids)])) + "\n"
        if len(payload) + len(line) > LONGEST_NOTICE:
            yield payload
            payload = ""
        payload += line
    if payload:
        yield payload


def read_notice(payload: str) -> Iterator[tuple[str, list[str]]]:
    """Each match's id, with its accounts' ids."""
    for line in payload.splitlines():
        match_id, *account_ids = line.split(" ")
        yield match_id, account_ids
