"""Forgetting an account and its guests. Events name only seats, so history stays whole."""

import re
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import Any
from uuid import UUID

import msgspec
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Model, Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from games.imports.uploads import forget_uploads
from games.leagues.members.locks import family_of
from games.leagues.members.memberships import forget_member
from games.matches.early_ends import call_off
from games.matches.lobby.seat_changes import drop_no_shows
from games.matches.moves import MoveRequest, decide
from games.matches.problems import Damaged, NotPlaying
from games.matches.store.league_changes import lock_league
from games.matches.store.row_lock import commit, locked
from games.models import Match, Membership, Seat
from games.models.match import OPEN
from games.rules.moves import Leave
from games.rules.refusals import SecretMissing, WrongMove
from games.tournaments.league_changes import withdraw_everywhere
from players.core.db.locks import lock_players
from players.core.db.retries import retried
from players.core.problems import Busy, Forbidden
from players.models import Player, StoredAnswer
from players.tokens import Caller, revoke_all_tokens

ERASED = "Erased player"
BLANKS = {"name": ERASED, "label": ERASED, "reference": None, "reason": ""}


def erase(account_id: UUID) -> None:
    """It may also be the id of a guest, or of a member with no account."""
    retried(partial(_erase, account_id))


@transaction.atomic
def _erase(account_id: UUID) -> None:
    players = Player.objects.filter(Q(id=account_id) | Q(host=account_id))
    _lock_out_whoever_would_seat(players)
    ids = set(players.values_list("id", flat=True))
    members = _members_that_were(account_id)
    stand_ins = Player.objects.filter(kind=Player.Kind.MEMBER, memberships__in=members)
    known_as = ids | set(stand_ins.values_list("id", flat=True))
    _blank_in_others_answers(account_id, known_as)
    withdraw_everywhere(account_id)
    _leave_every_table(account_id, ids)
    _blank_in_the_admins_log(Player, known_as)
    _blank_in_the_admins_log(Membership, members)
    forget_uploads(account_id)
    forget_member(account_id)
    # A guest's identity is its name or its reference, and must stay unique.
    players.update(name=ERASED, identity=Cast("id", TextField()), erased_at=timezone.now())
    revoke_all_tokens(account_id)
    StoredAnswer.objects.filter(player=account_id).delete()


def _lock_out_whoever_would_seat(players: QuerySet[Player]) -> None:
    """Their leagues and then themselves, in the order that all locks are taken in."""
    leagues = _leagues_of(players)
    for league_id in sorted(leagues):
        lock_league(league_id)
    lock_players({id for row in players.values_list("id", "host") for id in row if id})
    if not _leagues_of(players) <= leagues:
        raise Busy("This player has just joined a league or a match. Try again.")


def _leagues_of(players: QuerySet[Player]) -> set[int]:
    seats = Seat.objects.filter(player__in=players, match__status__in=OPEN)
    found = {
        *Membership.objects.filter(player__in=players).values_list("league", flat=True),
        *seats.values_list("match__league", flat=True),
    }
    return {league_id for league_id in found if league_id}


def _members_that_were(account_id: UUID) -> list[int]:
    """Its own memberships, and those merged into them."""
    own = Membership.objects.filter(player=account_id)
    return [id for member in own for id in family_of(member)]


def _leave_every_table(account_id: UUID, ids: Collection[UUID]) -> None:
    """So that nobody waits for them, and erasure is no way out of a loss."""
    # Any of these may have ended since it was looked up.
    gone = suppress(NotPlaying, WrongMove, Forbidden)
    for match in Match.objects.filter(host=account_id, status=Match.Status.WAITING).only("id"):
        with gone:
            call_off(match.id)
    seats = Seat.objects.filter(player__in=ids, match__status__in=OPEN).order_by("match", "number")
    drawn = seats.filter(match__status=Match.Status.WAITING, match__table__isnull=False)
    for match_id in drawn.values_list("match", flat=True):
        drop_no_shows(match_id, ids)
    for match_id, number, host_id in seats.values_list("match", "number", "player__host"):
        leaving = MoveRequest(match_id, Caller(host_id or account_id), Leave(), number)
        # The server acts, since the account may have lost the right to read a private match.
        with gone, locked(match_id) as snapshot:
            try:
                commit(decide(snapshot, leaving))
            except (Damaged, SecretMissing):
                call_off(match_id)


def _blank_in_others_answers(account_id: UUID, ids: Collection[UUID]) -> None:
    """Others' stored answers stay, so that their repeats are still safe, but lose the name."""
    matches = Match.objects.of_account(account_id)
    tables = Seat.objects.filter(match__in=matches).values_list(
        "player", "player__host", "match__host"
    )
    leagues = Membership.objects.filter(player=account_id).values("league")
    fellows = Membership.objects.filter(league__in=leagues).values("player")
    others = {each for row in tables.distinct() for each in row} - {None, account_id}
    erased = {str(each) for each in ids}
    mentioned = re.compile("|".join(erased).encode())
    answers = StoredAnswer.objects.filter(Q(player__in=others) | Q(player__in=fellows))
    for answer in answers.iterator(500):
        if mentioned.search(answer.body):
            body = msgspec.json.encode(_blanked(msgspec.json.decode(answer.body), erased))
            StoredAnswer.objects.filter(pk=answer.pk).update(body=body)


def _blanked(value: Any, erased: Collection[str]) -> Any:
    """A name stands in a player's own JSON, and beside it wherever that is a `player`."""
    if isinstance(value, list):
        return [_blanked(each, erased) for each in value]
    if not isinstance(value, dict):
        return value
    player = value["player"] if isinstance(value.get("player"), dict) else value
    blanks = BLANKS if player.get("id") in erased else {}
    return {key: blanks.get(key, _blanked(inner, erased)) for key, inner in value.items()}


def _blank_in_the_admins_log(model: type[Model], erased: Collection[object]) -> None:
    """Also the lines about rows that have been deleted, since nothing says whose those were."""
    lines = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(model))
    named = set(lines.exclude(object_repr=ERASED).values_list("object_id", flat=True))
    others = model._default_manager.filter(pk__in=named).exclude(pk__in=erased)
    kept = {str(pk) for pk in others.values_list("pk", flat=True)}
    lines.filter(object_id__in=named - kept).update(object_repr=ERASED)
