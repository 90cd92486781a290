"""Getting into an account with no token: by a recovery code, a device code or an app's code."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from players.codes import as_stored, new_code
from players.core.caller import Caller
from players.core.db.locks import lock_players
from players.core.problems import WrongCode
from players.core.scopes import with_read
from players.models import Player, SignInCode, Token
from players.tokens import (
    check_room_for_a_token,
    digest_of,
    end_tokens,
    issue_token,
    lock_to_let_in,
)

#: In characters of nearly five bits each: 99 bits, and 59.
RECOVERY_LENGTH, DEVICE_LENGTH = 20, 12
DEVICE_CODE_LASTS = timedelta(minutes=10)
APP_CODE_LASTS = timedelta(minutes=1)
#: One more ends the oldest.
MOST_SHORT_CODES = 10
WRONG = "That code is wrong, used or out of date. Check it, or get a new one on your other device."


@transaction.atomic
def make_recovery_code(caller: Caller) -> str:
    """It ends the one before."""
    lock_to_let_in(caller)
    SignInCode.objects.filter(player=caller.id, expires_at=None).delete()
    text = new_code(RECOVERY_LENGTH)
    SignInCode.objects.create(player_id=caller.id, digest=digest_of(text))
    return _in_fours(text)


def make_device_code(caller: Caller, scopes: Iterable[str] | None = None) -> tuple[str, datetime]:
    """With `scopes`, the code gives a limited token."""
    text, scopes = new_code(DEVICE_LENGTH), None if scopes is None else with_read(scopes)
    return _in_fours(text), _store_short_code(caller, text, DEVICE_CODE_LASTS, scopes=scopes)


def store_app_code(caller: Caller, text: str, **bound_to: Any) -> None:
    check_room_for_a_token(caller.id)
    _store_short_code(caller, text, APP_CODE_LASTS, **bound_to)


def recovery_code_made_at(player_id: UUID) -> datetime | None:
    codes = SignInCode.objects.filter(player=player_id, expires_at=None)
    return codes.values_list("created_at", flat=True).first()


@transaction.atomic
def recover(typed: str, label: str = "") -> tuple[Player, str, list[str] | None]:
    """The code's account, a new token for it, and that token's scopes.

    A device code is good until the token that it gave is used, since an answer can be lost.
    """
    code = _locked_code(as_stored(typed), app="")
    if code is None or (code.gave and code.gave.last_used_on):
        raise WrongCode(WRONG)
    if code.scopes is None:
        # Someone with no token cannot revoke one to make room.
        spared = [id for id in (code.made_by_id, code.gave_id) if id]
        tokens = Token.objects.filter(player=code.player).exclude(id__in=spared)
        room = settings.MOST_TOKENS - 1 - bool(code.made_by_id)
        end_tokens(tokens.filter(id__in=tokens.order_by("-created_at")[room:].values("id")))
    return code.player, exchange(code, label), code.scopes


def app_code(text: str, app: str) -> SignInCode | None:
    """An OAuth code that is still good. One that is sent again revokes the token that it gave."""
    code = _locked_code(text, app)
    if code and code.gave_id:
        end_tokens(Token.objects.filter(id=code.gave_id))
        return None
    return code


def exchange(code: SignInCode, label: str) -> str:
    """A token for a code that this transaction holds, in place of any that it gave before."""
    if code.expires_at is None:
        return issue_token(code.player_id, label)[1]
    if unheld := code.gave_id:
        SignInCode.objects.filter(id=code.id).update(gave=None)
        end_tokens(Token.objects.filter(id=unheld))
    token, text = issue_token(code.player_id, label, code.scopes, in_use=False)
    SignInCode.objects.filter(id=code.id).update(gave=token)
    return text


def _locked_code(text: str, app: str) -> SignInCode | None:
    good = SignInCode.objects.filter(
        Q(expires_at=None) | Q(expires_at__gt=timezone.now()),
        digest=digest_of(text),
        app=app,
        player__erased_at=None,
    )
    lock_players(list(good.values_list("player", flat=True)))
    # Read again: whoever held the lock may have used the code, or ended it.
    return good.select_related("player", "gave").first()


@transaction.atomic
def _store_short_code(caller: Caller, text: str, lasts: timedelta, **fields: Any) -> datetime:
    lock_to_let_in(caller)
    earlier = SignInCode.objects.filter(player=caller.id).exclude(expires_at=None).order_by("-id")
    SignInCode.objects.filter(id__in=earlier[MOST_SHORT_CODES - 1 :].values("id")).delete()
    expires_at = timezone.now() + lasts
    SignInCode.objects.create(
        player_id=caller.id,
        made_by_id=caller.token_id,
        digest=digest_of(text),
        expires_at=expires_at,
        **fields,
    )
    return expires_at


def _in_fours(text: str) -> str:
    return "-".join(text[start : start + 4] for start in range(0, len(text), 4))
