"""Sealing a running match's secret under a key that is in no table or backup."""

import hmac
import os
from functools import cache
from uuid import UUID

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from django.conf import settings

NONCE_BYTES = 12


def known_key_ids() -> list[str]:
    """Newest first."""
    return list(_ciphers())


def seal(secret: bytes, match_id: UUID) -> tuple[str, bytes]:
    """The newest key's id, and the secret sealed under that key and bound to this match."""
    key_id, cipher = next(iter(_ciphers().items()))
    nonce = os.urandom(NONCE_BYTES)
    return key_id, nonce + cipher.encrypt(nonce, secret, match_id.bytes)


def unseal(sealed: bytes, key_id: str, match_id: UUID) -> bytes | None:
    """None if this server lacks the key."""
    if cipher := _ciphers().get(key_id):
        try:
            return cipher.decrypt(sealed[:NONCE_BYTES], sealed[NONCE_BYTES:], match_id.bytes)
        except InvalidTag:
            pass
    return None


def _ciphers() -> dict[str, AESGCM]:
    return _ciphers_of((*settings.DICE_KEYS, str(settings.SECRET_KEY)))


@cache
def _ciphers_of(keys: tuple[str, ...]) -> dict[str, AESGCM]:
    return {_derived(key, "id")[:8].hex(): AESGCM(_derived(key, "seal")) for key in keys}


def _derived(key: str, purpose: str) -> bytes:
    return hmac.digest(os.fsencode(key), f"trey dice {purpose}".encode(), "sha256")
