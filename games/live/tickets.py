"""Tickets, which open one stream for a browser that cannot send its token.

A ticket names a token, and signs that and the stream's id with the secret key. So nothing is
stored, a backup cannot make one, and it dies with the token.
"""

import hmac
import re
from uuid import UUID

from django.utils.crypto import salted_hmac

from players.core.caller import Caller
from players.core.problems import Unauthenticated
from players.models import Token

TICKET = re.compile(r"([0-9a-f]{32})\.[0-9a-f]{32}")
NO_GOOD = "This ticket is for another stream, or its token is revoked. Ask for a new one."


def of_league(league_id: int) -> str:
    return f"league {league_id}"


def issue_ticket(caller: Caller, subject: UUID | str = "me") -> str:
    """`subject` is a match's id, or `of_league`; by default, the caller's own stream."""
    if caller.token_id and (token := Token.objects.filter(id=caller.token_id).first()):
        return _ticket(token, subject)
    raise Unauthenticated("This token has just been revoked. Use another.")


def holder_of(ticket: str, subject: UUID | str = "me") -> Caller:
    """Whose ticket it is, if it was issued for this subject."""
    named = TICKET.fullmatch(ticket)
    token = Token.objects.select_related("player").filter(id=named[1]).first() if named else None
    if not token or not hmac.compare_digest(ticket, _ticket(token, subject)):
        raise Unauthenticated(NO_GOOD)
    return Caller(token.player_id, token.id, token.player.allowance, token.scopes)


def _ticket(token: Token, subject: UUID | str) -> str:
    signature = salted_hmac("stream tickets", f"{token.id} {subject}", algorithm="sha256")
    return f"{token.id.hex}.{signature.hexdigest()[:32]}"
