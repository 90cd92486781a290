"""Bearer tokens: issuing and revoking them, and finding out whose one is."""

import hashlib
import secrets
from collections.abc import Iterable
from contextlib import suppress
from uuid import UUID

from django.conf import settings
from django.db import DatabaseError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games import followers
from players.core.caller import Caller
from players.core.db import prepared
from players.core.db.locks import lock_players
from players.core.problems import Forbidden, LimitReached, NotFound, Unauthenticated
from players.core.scopes import with_read
from players.models import Player, SignInCode, Token

#: The fields of a `Caller`, and then the day.
WHOSE_TOKEN = """
    SELECT player.id, token.id, player.allowance, token.scopes, token.last_used_on
    FROM players_token token JOIN players_player player ON player.id = token.player_id
    WHERE token.digest = %s AND player.erased_at IS NULL
"""


@transaction.atomic
def issue_token(
    player_id: UUID, label: str = "", scopes: Iterable[str] | None = None, *, in_use: bool = True
) -> tuple[Token, str]:
    """The stored token and its text, which cannot be had again.

    A token is not yet `in_use` if it is made on one device for another.
    """
    lock_players([player_id])
    check_room_for_a_token(player_id)
    text = f"trey_{secrets.token_urlsafe(32)}"
    token = Token.objects.create(
        player_id=player_id,
        digest=digest_of(text),
        label=label,
        scopes=None if scopes is None else with_read(scopes),
        last_used_on=timezone.now().date() if in_use else None,
    )
    return token, text


def check_room_for_a_token(player_id: UUID) -> None:
    if Token.objects.filter(player=player_id).count() >= settings.MOST_TOKENS:
        raise LimitReached(f"A player has at most {settings.MOST_TOKENS} tokens. Revoke one first.")


@transaction.atomic
def issue_another_token(
    caller: Caller, label: str = "", scopes: Iterable[str] | None = None
) -> tuple[Token, str]:
    lock_to_let_in(caller)
    return issue_token(caller.id, label, scopes, in_use=False)


def lock_to_let_in(caller: Caller) -> None:
    """Before making a token or a code, so that none outlives signing out everywhere else."""
    check_not_a_program(caller)
    lock_players([caller.id])
    if caller.token_id and not Token.objects.filter(id=caller.token_id).exists():
        raise Unauthenticated("This token has just been revoked. Use another.")


@transaction.atomic
def revoke_token(caller: Caller, token_id: UUID, keep_recovery_code: bool = False) -> None:
    """Revoking the last one locks the account. An app ends only its own, and no recovery code."""
    if token_id != caller.token_id:
        caller.check_scope()
    lock_players([caller.id])
    tokens = Token.objects.filter(player=caller.id)
    if not end_tokens(tokens.filter(id=token_id)):
        raise NotFound("You have no such token. GET /players/me/tokens lists yours.")
    if not tokens.exists():
        revoke_all_tokens(caller.id, keep_recovery_code or caller.scopes is not None)


@transaction.atomic
def revoke_other_tokens(caller: Caller) -> None:
    """Sign out everywhere else."""
    lock_to_let_in(caller)
    followers.signed_out(caller.id, but_token=caller.token_id)
    end_tokens(Token.objects.filter(player=caller.id).exclude(Q(id=caller.token_id)))
    SignInCode.objects.filter(player=caller.id).delete()


def end_tokens(tokens: QuerySet[Token]) -> bool:
    """Whether there were any. The caller has locked their account.

    Their codes go with them, their tickets and streams end, and their webhooks are turned off.
    """
    if ids := list(tokens.values_list("id", flat=True)):
        followers.tokens_ending(ids)
        Token.objects.filter(id__in=ids).delete()
    return bool(ids)


@transaction.atomic
def revoke_all_tokens(player_id: UUID, keep_recovery_code: bool = False) -> None:
    """It also ends whatever a stolen token could have left behind, such as codes and webhooks."""
    lock_players([player_id])
    followers.signed_out(player_id)
    end_tokens(Token.objects.filter(player=player_id))
    if not keep_recovery_code:
        SignInCode.objects.filter(player=player_id).delete()


def is_program(player_id: UUID) -> bool:
    return Player.objects.filter(id=player_id, is_program=True).exists()


def check_not_a_program(caller: Caller) -> None:
    """Revoking a league token must end all that it opened."""
    if is_program(caller.id):
        raise Forbidden("A league token makes no other token or code. Ask the league's organiser.")


def caller_with(token: str) -> Caller | None:
    found = prepared.rows(WHOSE_TOKEN, [digest_of(token)])
    if not found:
        return None
    *fields, last_used_on = found[0]
    caller, today = Caller(*fields), timezone.now().date()
    if last_used_on != today:
        # Reading goes on when the database takes no writes.
        with suppress(DatabaseError):
            Token.objects.filter(digest=digest_of(token)).update(last_used_on=today)
    return caller


def digest_of(token: str) -> bytes:
    # A token has 256 random bits, so a slow hash would protect nothing more.
    return hashlib.sha256(token.encode(errors="replace")).digest()
