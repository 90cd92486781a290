"""Rematches: a new match with the seats and rules of one that is over."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Q

from games.matches.change import Change, append_or_end
from games.matches.event_log import log_of
from games.matches.lobby.creation import create_match
from games.matches.lobby.joins import JoinRequest, invitations, join
from games.matches.lobby.request import MatchRequest, SeatRequest
from games.matches.problems import NotOver
from games.matches.snapshots import SeatRow, Snapshot, read_match
from games.matches.store.row_lock import locked
from games.models import Match, Membership, Seat
from players.core.caller import Caller
from players.core.problems import Forbidden
from players.models import Player


def rematch(caller: Caller, match_id: UUID) -> tuple[Change, bool]:
    """The rematch of a match, and whether this call made it.

    The first player to ask hosts the rematch. Each of the others takes their seat by asking.
    """
    seated = [
        seat.player.id for seat in read_match(match_id).seats if seat.player and not seat.bot_level
    ]
    with locked(match_id, caller, [caller.id, *seated]) as old:
        if not _took_part(caller, old):
            raise Forbidden("Only the match's players and its host may ask for a rematch.")
        if not old.match.is_over:
            raise NotOver("The match is not over. Ask for a rematch when it is.")
        if latest_id := rematch_id(match_id):
            with locked(latest_id) as latest:
                if not _is_spent(caller, latest):
                    return _take_seats(caller, old, latest), False
        change, _ = create_match(caller, _request_for(old, caller))
        return change, True


def rematch_id(match_id: UUID) -> UUID | None:
    """The match's latest rematch."""
    rematches = Match.objects.filter(rematch_of=match_id).order_by("-created_at")
    return rematches.values_list("id", flat=True).first()


def _took_part(caller: Caller, snapshot: Snapshot) -> bool:
    return bool(snapshot.seats_held_by(caller.id)) or snapshot.match.host_id == caller.id


def _is_spent(caller: Caller, rematch: Snapshot) -> bool:
    """Whether the rematch was called off before it began, or was played without the caller."""
    match = rematch.match
    return match.is_over and (match.started_at is None or not _took_part(caller, rematch))


def _take_seats(caller: Caller, old: Snapshot, rematch: Snapshot) -> Change:
    if rematch.match.status == "waiting" and not rematch.seats_held_by(caller.id):
        _invite_again(caller, old, rematch)
        rematch = read_match(rematch.match.id)
    if invitations(caller, rematch):
        return join(caller, rematch.match.id, JoinRequest())
    return append_or_end(rematch, [])


def _invite_again(caller: Caller, old: Snapshot, rematch: Snapshot) -> None:
    """Give back the seats that the caller declined, unless the host has freed or filled them."""
    match, returning = rematch.match, _may_sit_again(old)
    freed = {data["seat"] for (data,) in log_of(match.id).filter(type="freed").values_list("data")}
    open_seats = Seat.objects.filter(match=match.id, status=Seat.Status.OPEN)
    members = Membership.objects.active().filter(league=match.league_id)
    for number, seat in enumerate(_without_the_removed(old, match.host_id)):
        is_callers = seat.account_id == caller.id and number not in freed
        if is_callers and seat.player and seat.player.id in returning:
            open_seats.filter(number=number).update(
                status=Seat.Status.INVITED,
                player=seat.player.id,
                membership=members.filter(player=seat.player.id).first(),
            )


def _request_for(old: Snapshot, caller: Caller) -> MatchRequest:
    returning, same_host = _may_sit_again(old), old.match.host_id == caller.id
    return MatchRequest(
        variant=old.match.variant,
        seats=[
            SeatRequest(player=seat.player.id)
            if seat.player and seat.player.id in returning
            else SeatRequest(bot=seat.bot_level)
            for seat in _without_the_removed(old, caller.id)
        ],
        # A league's match is played by its variant's rules as they are today.
        rules={} if old.match.league else old.referee.rules.spelled_out(),
        real_dice=old.match.dice in ("real", "reported"),
        league=old.match.league,
        rematch_of=old.match.id,
        late_arrivals=old.match.late_arrivals,
        ranked=False if old.match.friendly else None,
        reference=old.match.reference if same_host else "",
        # Only the old match's scorekeeper seats members without inviting them.
        as_player=not (same_host and old.match.scorekept),
    )


def _without_the_removed(old: Snapshot, host_id: UUID | None) -> Sequence[SeatRow]:
    """Leave out removed players, so that the rematch does not wait for the same dead phone.

    A removed player stays if they host the rematch, or if too few would remain.
    """
    barred = Seat.objects.filter(match=old.match.id, barred=True).exclude(player=host_id)
    removed = set(barred.values_list("number", flat=True))
    rest = [seat for seat in old.seats if seat.number not in removed]
    enough = len(rest) in old.referee.game.seats and not all(seat.bot_level for seat in rest)
    return rest if enough else old.seats


def _may_sit_again(old: Snapshot) -> set[UUID]:
    """The old match's people, except any who are erased or may no longer play in its league."""
    ids = [seat.player.id for seat in old.seats if seat.player and not seat.bot_level]
    people = Player.objects.filter(id__in=ids, erased_at=None)
    if old.match.league_id:
        members = Membership.objects.active().filter(league=old.match.league_id)
        people = people.filter(Q(kind=Player.Kind.GUEST) | Q(id__in=members.values("player")))
    return set(people.values_list("id", flat=True))
