"""Getting into an account with no token: by a recovery code, or by a code from another device."""

from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from players.codes import as_stored, new_code
from players.core.db.locks import lock_players
from players.core.problems import Unauthenticated, WrongCode
from players.models import Player, SignInCode, Token
from players.tokens import Caller, check_not_a_program, digest_of, issue_token

#: In characters of nearly five bits each: 99 bits, and 59.
RECOVERY_LENGTH, DEVICE_LENGTH = 20, 12
DEVICE_CODE_LASTS = timedelta(minutes=10)
#: One more ends the oldest.
MOST_DEVICE_CODES = 10
WRONG = "That code is wrong, used or out of date. Check it, or get a new one on your other device."


@transaction.atomic
def make_recovery_code(caller: Caller) -> str:
    """It ends the one before."""
    _lock_codes(caller).filter(expires_at=None).delete()
    return _store(SignInCode(player_id=caller.id), RECOVERY_LENGTH)


@transaction.atomic
def make_device_code(caller: Caller) -> tuple[str, datetime]:
    earlier = _lock_codes(caller).exclude(expires_at=None).order_by("-id")
    SignInCode.objects.filter(id__in=earlier[MOST_DEVICE_CODES - 1 :].values("id")).delete()
    expires_at = timezone.now() + DEVICE_CODE_LASTS
    code = SignInCode(player_id=caller.id, made_by_id=caller.token_id, expires_at=expires_at)
    return _store(code, DEVICE_LENGTH), expires_at


def recovery_code_made_at(player_id: UUID) -> datetime | None:
    codes = SignInCode.objects.filter(player=player_id, expires_at=None)
    return codes.values_list("created_at", flat=True).first()


@transaction.atomic
def recover(typed: str, label: str = "") -> tuple[Player, str]:
    """The code's account, and a new token for it."""
    good = SignInCode.objects.filter(
        Q(expires_at=None) | Q(expires_at__gt=timezone.now()),
        digest=digest_of(as_stored(typed)),
        player__erased_at=None,
    )
    lock_players(list(good.values_list("player", flat=True)))
    # Read again: whoever held the lock may have used the code, or ended it.
    code = good.select_related("player").first()
    if code is None:
        raise WrongCode(WRONG)
    if code.expires_at:
        code.delete()
    # Someone with no token cannot revoke one to make room.
    newest_first = Token.objects.filter(player=code.player).order_by("-created_at")
    Token.objects.filter(id__in=newest_first[settings.MOST_TOKENS - 1 :].values("id")).delete()
    return code.player, issue_token(code.player_id, label)[1]


def _lock_codes(caller: Caller) -> QuerySet[SignInCode]:
    check_not_a_program(caller)
    lock_players([caller.id])
    if caller.token_id and not Token.objects.filter(id=caller.token_id).exists():
        raise Unauthenticated("This token has just been revoked. Use another.")
    return SignInCode.objects.filter(player=caller.id)


def _store(code: SignInCode, length: int) -> str:
    text = new_code(length)
    code.digest = digest_of(text)
    code.save()
    return "-".join(text[start : start + 4] for start in range(0, length, 4))
