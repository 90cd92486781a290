"""Forgetting an account and its guests. Events name only seats, so history stays whole."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from typing import Any
from uuid import UUID

import msgspec
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Exists, Model, OuterRef, Q, QuerySet, TextField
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
from games.models import Correction, Match, Membership, Seat
from games.models.match import OPEN
from games.models.result_import import ResultImport
from games.rules.moves import Leave
from games.rules.refusals import SecretMissing, WrongMove
from games.tournaments.league_changes import withdraw_everywhere
from players.accounts import promoted_from
from players.core.caller import Caller
from players.core.db.locks import lock_players
from players.core.db.retries import retried
from players.core.problems import Busy, Forbidden
from players.models import Player, StoredAnswer
from players.tokens import revoke_all_tokens

ERASED = "Erased player"
BLANKS = {"name": ERASED, "label": ERASED, "reference": None, "reason": ""}
#: How Fernet begins what it has encrypted, as it does an answer that holds a claim code.
SEALED = b"gAAAA"


def erase(account_id: UUID) -> None:
    """It may also be the id of a guest, or of a member with no account, even a deleted one."""
    retried(partial(_erase, account_id))


@transaction.atomic
def _erase(account_id: UUID) -> None:
    players = Player.objects.filter(Q(id=account_id) | Q(host=account_id))
    _lock_out_whoever_would_seat(players)
    ids = set(players.values_list("id", flat=True))
    own = Membership.objects.filter(player=account_id)
    members = [each for member in own for each in family_of(member).select_related("player")]
    stand_ins = [each.player for each in members if each.player.kind == Player.Kind.MEMBER]
    known_as = ids | {each.id for each in stand_ins}
    names = {n for each in members for n in (each.name, each.player.name, *each.imported_as)}
    deleted = Correction.objects.filter(deleted_player=account_id).exclude(deleted_name="")
    names.update(deleted.values_list("deleted_name", flat=True))
    _blank_in_others_answers(account_id, known_as, names)
    _blank_in_typed_text(account_id, names)
    withdraw_everywhere(account_id)
    _leave_every_table(account_id, ids)
    _blank_in_the_admins_log(Player, known_as)
    _blank_in_the_admins_log(Membership, [each.id for each in members])
    forget_uploads(account_id)
    # First, so that their leagues hear of it and close the reports that name them.
    players.update(erased_at=timezone.now(), renamed_at=timezone.now())
    forget_member(account_id)
    # A guest's identity is its name or its reference, and must stay unique.
    players.update(name=ERASED, identity=Cast("id", TextField()))
    promoted = Player.objects.filter(host=None, identity__startswith=promoted_from(account_id))
    promoted.update(identity="")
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


def _leagues_that_knew(account_id: UUID) -> set[int]:
    """Those that have deleted them, too."""
    return {
        *Membership.objects.filter(player=account_id).values_list("league", flat=True),
        *Correction.objects.filter(deleted_player=account_id).values_list("league", flat=True),
    }


def _blank_in_others_answers(
    account_id: UUID, ids: Collection[UUID], names: Collection[str]
) -> None:
    """Others' stored answers stay, so that their repeats are still safe, but lose the name.

    A sealed answer cannot be read, so it is deleted. Repeating its request adds nobody twice.
    """
    matches = Match.objects.of_account(account_id)
    tables = Seat.objects.filter(match__in=matches).values_list(
        "player", "player__host", "match__host"
    )
    in_leagues = Membership.objects.filter(league__in=_leagues_that_knew(account_id))
    fellows = set(in_leagues.values_list("player", flat=True))
    others = {each for row in tables.distinct() for each in row} | fellows
    erased, namesakes = {str(id) for id in ids}, {str(id) for id in others}

    def is_theirs(id: object, name: object) -> bool:
        """An answer stored before a claim has the member's old id, which is now nobody's."""
        return id in erased or (id is not None and name in names and id not in namesakes)

    marks = [*(id.encode() for id in erased), *map(msgspec.json.encode, names)]
    mentioned = re.compile(b"|".join(map(re.escape, marks)))
    answers = StoredAnswer.objects.filter(player__in=others - {None, account_id})
    for answer in answers.iterator(500):
        stored = StoredAnswer.objects.filter(pk=answer.pk)
        if bytes(answer.body).startswith(SEALED):
            if answer.player_id in fellows:
                stored.delete()
        elif mentioned.search(answer.body):
            blanked = _blanked(msgspec.json.decode(answer.body), is_theirs)
            stored.update(body=msgspec.json.encode(blanked))


def _blanked(value: Any, is_theirs: Callable[[object, object], bool]) -> Any:
    """A name stands in a player's own JSON, and beside it wherever that is a `player`."""
    if isinstance(value, list):
        return [_blanked(each, is_theirs) for each in value]
    if not isinstance(value, dict):
        return value
    player = value["player"] if isinstance(value.get("player"), dict) else value
    blanks = BLANKS if is_theirs(player.get("id"), value.get("name")) else {}
    return {key: blanks.get(key, _blanked(inner, is_theirs)) for key, inner in value.items()}


def _blank_in_typed_text(account_id: UUID, names: Collection[str]) -> None:
    """Reasons for correcting their matches, and imported files' names, that name them."""
    words = {word for name in names for word in _words_in(name)}
    theirs = Correction.objects.filter(match__seats__player=account_id).exclude(reason="")
    named = [id for id, reason in theirs.values_list("id", "reason") if words & _words_in(reason)]
    Correction.objects.filter(id__in=named).update(reason="")

    leagues = _leagues_that_knew(account_id)
    files = ResultImport.objects.filter(league__in=leagues)
    named = [id for id, name in files.values_list("id", "file_name") if words & _words_in(name)]
    files.filter(id__in=named).update(file_name="")

    # A deleted member who had no account may have been this person, however it was spelt.
    nobodys = Q(league__in=leagues) & ~Exists(Player.objects.filter(id=OuterRef("deleted_player")))
    deleted = Correction.objects.exclude(deleted_player=None)
    deleted.filter(nobodys).update(deleted_name="")
    deleted.filter(deleted_player=account_id).update(deleted_name="", reason="")


def _words_in(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{2,}", text.casefold()))


def _blank_in_the_admins_log(model: type[Model], erased: Collection[object]) -> None:
    """Also the lines about rows that have been deleted, since nothing says whose those were."""
    lines = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(model))
    named = set(lines.exclude(object_repr=ERASED).values_list("object_id", flat=True))
    others = model._default_manager.filter(pk__in=named).exclude(pk__in=erased)
    kept = {str(pk) for pk in others.values_list("pk", flat=True)}
    lines.filter(object_id__in=named - kept).update(object_repr=ERASED)
