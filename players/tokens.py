"""Bearer tokens: issuing and revoking them, and finding out whose one is."""

import hashlib
import secrets
from uuid import UUID

from django.conf import settings
from django.db import transaction

from games import followers
from players.core.caller import Caller as Caller
from players.core.db import prepared
from players.core.db.locks import lock_players
from players.core.problems import Forbidden, LimitReached, NotFound
from players.models import Player, SignInCode, Token

WHOSE_TOKEN = """
    SELECT player.id, token.id, player.allowance
    FROM players_token token JOIN players_player player ON player.id = token.player_id
    WHERE token.digest = %s AND player.erased_at IS NULL
"""


@transaction.atomic
def issue_token(player_id: UUID, label: str = "") -> tuple[Token, str]:
    """The stored token and its text, which cannot be had again."""
    lock_players([player_id])
    if Token.objects.filter(player=player_id).count() >= settings.MOST_TOKENS:
        raise LimitReached(f"A player has at most {settings.MOST_TOKENS} tokens. Revoke one first.")
    text = f"trey_{secrets.token_urlsafe(32)}"
    return Token.objects.create(player_id=player_id, digest=digest_of(text), label=label), text


def issue_another_token(caller: Caller, label: str = "") -> tuple[Token, str]:
    check_not_a_program(caller)
    return issue_token(caller.id, label)


@transaction.atomic
def revoke_token(player_id: UUID, token_id: UUID, keep_recovery_code: bool = False) -> None:
    """Revoking the last one is revoking them all."""
    lock_players([player_id])
    tokens = Token.objects.filter(player=player_id)
    if not tokens.filter(id=token_id).delete()[0]:
        raise NotFound("You have no such token. GET /players/me/tokens lists yours.")
    if not tokens.exists():
        revoke_all_tokens(player_id, keep_recovery_code)


@transaction.atomic
def revoke_all_tokens(player_id: UUID, keep_recovery_code: bool = False) -> None:
    """It also ends whatever a stolen token could have left behind, such as codes and webhooks."""
    lock_players([player_id])
    Token.objects.filter(player=player_id).delete()
    if not keep_recovery_code:
        SignInCode.objects.filter(player=player_id).delete()
    followers.account_locked_out(player_id)


def is_program(player_id: UUID) -> bool:
    return Player.objects.filter(id=player_id, is_program=True).exists()


def check_not_a_program(caller: Caller) -> None:
    """Revoking a league token must end all that it opened."""
    if is_program(caller.id):
        raise Forbidden("A league token makes no other token or code. Ask the league's organiser.")


def caller_with(token: str) -> Caller | None:
    found = prepared.rows(WHOSE_TOKEN, [digest_of(token)])
    return Caller(*found[0]) if found else None


def digest_of(token: str) -> bytes:
    # A token has 256 random bits, so a slow hash would protect nothing more.
    return hashlib.sha256(token.encode(errors="replace")).digest()
