"""`Idempotency-Key` for an answer that holds a claim code.

A repeat must get the same code, and the database must hold none that can be read. So the stored
answer is encrypted under the caller's token, of which the database has only a digest.
"""

import base64
import hmac
from dataclasses import replace
from functools import wraps
from typing import Any, cast

from cryptography.fernet import Fernet, InvalidToken

from players.api.idempotent import Action, attempt_of
from players.core.api.answers import Answer, Reply
from players.core.api.base import Resource
from players.core.problems import IdempotencyMismatch
from players.idempotency import once

ANOTHER_TOKEN = "This Idempotency-Key was used with another of your tokens. Send it with that one."


def idempotent_and_sealed(action: Action) -> Action:
    @wraps(action)
    def handle(view: Resource, *args: Any, **kwargs: Any) -> Reply:
        attempt = attempt_of(view)
        if attempt is None:
            return action(view, *args, **kwargs)
        seal = _seal_of(view)

        def run() -> Answer:
            answer = action(view, *args, **kwargs).answer
            return replace(answer, body=seal.encrypt(answer.body), secret=False)

        stored = once(attempt, run)
        try:
            return Reply(replace(stored, body=seal.decrypt(stored.body), secret=True))
        except InvalidToken:
            raise IdempotencyMismatch(ANOTHER_TOKEN) from None

    return cast(Action, handle)


def _seal_of(view: Resource) -> Fernet:
    token = view.request.META["HTTP_AUTHORIZATION"].split()[-1]
    return Fernet(base64.urlsafe_b64encode(hmac.digest(token.encode(), b"answers", "sha256")))
