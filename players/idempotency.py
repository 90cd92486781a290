"""Doing a request once, however often it is sent."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from uuid import UUID

import msgspec
from django.db import IntegrityError, transaction
from django.utils import timezone

from players.core.api.answers import Answer
from players.core.db import prepared
from players.core.db.retries import retried
from players.core.problems import IdempotencyMismatch, RequestInProgress
from players.models import StoredAnswer

#: A day is promised; the extra hour covers servers whose clocks differ.
KEPT_FOR = timedelta(hours=25)
STILL_RUNNING = "A request with this Idempotency-Key is still running. Send it again in a moment."


@dataclass(frozen=True, slots=True)
class Attempt:
    """A request that has a key."""

    player_id: UUID
    key: str
    fingerprint: bytes

    @classmethod
    def of(cls, player_id: UUID, key: str, path: str, body: Any) -> "Attempt":
        """Spacing, the order of fields and a final slash make no difference."""
        request = msgspec.json.encode([path.rstrip("/"), body], order="sorted")
        return cls(player_id, key, hashlib.blake2b(request, digest_size=16).digest())

    def repeat(self, fingerprint: bytes, first: Answer) -> Answer:
        if fingerprint != self.fingerprint:
            raise IdempotencyMismatch(
                "This Idempotency-Key was used with another path or body. Send a new key."
            )
        return first


def once(attempt: Attempt, run: Callable[[], Answer]) -> Answer:
    """The first success under this key. What `run` writes is committed with its answer."""
    return retried(lambda: _try_once(attempt, run))


@transaction.atomic
def _try_once(attempt: Attempt, run: Callable[[], Answer]) -> Answer:
    lock = "SELECT pg_try_advisory_xact_lock(hashtextextended(%s, 0))"
    if not prepared.rows(lock, [f"{attempt.player_id} {attempt.key}"])[0][0]:
        raise RequestInProgress(STILL_RUNNING)
    if first := StoredAnswer.objects.filter(player=attempt.player_id, key=attempt.key).first():
        answer = Answer(first.status, bytes(first.body), first.etag, first.location)
        return attempt.repeat(bytes(first.fingerprint), answer)
    answer = run()
    if not answer.secret:
        _store(attempt, answer)
    return answer


def _store(attempt: Attempt, answer: Answer) -> None:
    try:
        StoredAnswer.objects.create(
            player_id=attempt.player_id,
            key=attempt.key,
            fingerprint=attempt.fingerprint,
            status=answer.status,
            body=answer.body,
            etag=answer.etag,
            location=answer.location,
        )
    except IntegrityError:
        # A move stores its answer without taking the key's lock, and one has just done so.
        raise RequestInProgress(STILL_RUNNING) from None


def purge_expired_answers(most: int = 5000) -> int:
    """Delete the oldest expired answers, a batch at a time so that no statement runs for long."""
    purge = """
        DELETE FROM players_storedanswer WHERE ctid = ANY(ARRAY(
            SELECT ctid FROM players_storedanswer WHERE created_at < %s
            ORDER BY created_at LIMIT %s FOR UPDATE SKIP LOCKED
        )) RETURNING 1
    """
    return len(prepared.rows(purge, [timezone.now() - KEPT_FOR, most]))
