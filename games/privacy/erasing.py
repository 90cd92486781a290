"""Forgetting an account and its guests. Events name only seats, so history stays whole."""

import re
from collections.abc import Collection
from contextlib import suppress
from uuid import UUID

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Q, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from games.leagues.members.services import forget_member
from games.models import Match, Membership, Seat
from games.models.match import OPEN
from games.play.ending import call_off
from games.play.moves import MoveRequest, decide
from games.play.problems import NotPlaying
from games.play.store.row_lock import commit, locked
from games.rules.moves import Leave
from games.rules.refusals import WrongMove
from players.core.problems import Forbidden
from players.models import Player, StoredAnswer, Token
from players.tokens import Caller

ERASED = "Erased player"
NAMED_IN_JSON = re.compile(rb'("id":"([0-9a-f-]{36})","name":)"(?:[^"\\]|\\.)*"')


@transaction.atomic
def erase(account_id: UUID) -> None:
    """It may also be the id of a guest, or of a member with no account."""
    players = Player.objects.filter(Q(id=account_id) | Q(host=account_id))
    ids = set(players.values_list("id", flat=True))
    _blank_in_others_answers(account_id, ids)
    _leave_every_table(account_id, ids)
    _blank_in_the_admins_log(account_id, ids)
    forget_member(account_id)
    # A guest's identity is its name or its reference, and must stay unique.
    players.update(name=ERASED, identity=Cast("id", TextField()), erased_at=timezone.now())
    Token.objects.filter(player=account_id).delete()
    StoredAnswer.objects.filter(player=account_id).delete()


def _leave_every_table(account_id: UUID, ids: Collection[UUID]) -> None:
    """So that nobody waits for them, and erasure is no way out of a loss."""
    # Any of these may have ended since it was looked up.
    gone = suppress(NotPlaying, WrongMove, Forbidden)
    for match in Match.objects.filter(host=account_id, status=Match.Status.WAITING).only("id"):
        with gone:
            call_off(match.id)
    seats = Seat.objects.filter(player__in=ids, match__status__in=OPEN).order_by("match", "number")
    for match_id, number, host_id in seats.values_list("match", "number", "player__host"):
        leaving = MoveRequest(match_id, Caller(host_id or account_id), Leave(), number)
        # The server acts, since the account may have lost the right to read a private match.
        with gone, locked(match_id) as snapshot:
            commit(decide(snapshot, leaving))


def _blank_in_others_answers(account_id: UUID, ids: Collection[UUID]) -> None:
    """Opponents' stored answers stay, so that their repeats are still safe, but lose the name."""
    matches = Match.objects.of_account(account_id)
    tables = Seat.objects.filter(match__in=matches).values_list(
        "player", "player__host", "match__host"
    )
    others = {each for row in tables.distinct() for each in row} - {None, account_id}
    erased = {str(each).encode() for each in ids}

    def blanked(named: re.Match[bytes]) -> bytes:
        return named[1] + f'"{ERASED}"'.encode() if named[2] in erased else named[0]

    for answer in StoredAnswer.objects.filter(player__in=others).iterator(500):
        if (body := NAMED_IN_JSON.sub(blanked, answer.body)) != answer.body:
            StoredAnswer.objects.filter(pk=answer.pk).update(body=body)


def _blank_in_the_admins_log(account_id: UUID, ids: Collection[UUID]) -> None:
    members = Membership.objects.filter(player=account_id).values_list("id", flat=True)
    for model, keys in ((Player, ids), (Membership, members)):
        LogEntry.objects.filter(
            content_type=ContentType.objects.get_for_model(model), object_id__in=map(str, keys)
        ).update(object_repr=ERASED)
