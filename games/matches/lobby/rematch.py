"""The same table again."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Q

from games.matches.change import Change, append_or_end
from games.matches.lobby.creation import create_match
from games.matches.lobby.joins import JoinRequest, invitations, join
from games.matches.lobby.request import MatchRequest, SeatRequest
from games.matches.problems import NotOver
from games.matches.snapshots import SeatRow, Snapshot, read_match
from games.matches.store.row_lock import locked
from games.models import Match, Membership, Seat
from players.core.problems import Forbidden
from players.models import Player
from players.tokens import Caller


def rematch(caller: Caller, match_id: UUID) -> tuple[Change, bool]:
    """The one rematch of a match, and whether this call made it.

    The first to ask hosts it. For the others, asking takes their invitation.
    """
    seated = [
        seat.player.id for seat in read_match(match_id).seats if seat.player and not seat.bot_level
    ]
    with locked(match_id, caller, [caller.id, *seated]) as old:
        if not old.seats_held_by(caller.id) and old.match.host_id != caller.id:
            raise Forbidden("Only the match's players and its host may ask for a rematch.")
        if not old.match.is_over:
            raise NotOver("The match is not over. Ask for a rematch when it is.")
        if (made := rematch_id(match_id)) is None:
            change, _ = create_match(caller, _again(old, caller))
            return change, True
        snapshot = read_match(made)
        if invitations(caller, snapshot):
            return join(caller, made, JoinRequest()), False
        return append_or_end(snapshot, []), False


def rematch_id(match_id: UUID) -> UUID | None:
    return Match.objects.filter(rematch_of=match_id).values_list("id", flat=True).first()


def _again(old: Snapshot, caller: Caller) -> MatchRequest:
    returning, same_host = _may_sit_again(old), old.match.host_id == caller.id
    return MatchRequest(
        variant=old.match.variant,
        seats=[
            SeatRequest(player=seat.player.id)
            if seat.player and seat.player.id in returning
            else SeatRequest(bot=seat.bot_level)
            for seat in _without_the_removed(old, caller)
        ],
        # A league's match is played by its variant's rules as they are today.
        rules={} if old.match.league else old.referee.rules.spelled_out(),
        real_dice=old.match.dice in ("real", "reported"),
        league=old.match.league,
        rematch_of=old.match.id,
        late_arrivals=old.match.late_arrivals,
        ranked=False if old.match.friendly else None,
        reference=old.match.reference if same_host else "",
        # Whoever sat as a player asks as one, and so invites the others.
        as_player=not (same_host and old.match.scorekept),
    )


def _without_the_removed(old: Snapshot, caller: Caller) -> Sequence[SeatRow]:
    """Or the new match would wait for the same dead phone. They stay if it needs them."""
    barred = Seat.objects.filter(match=old.match.id, barred=True).exclude(player=caller.id)
    removed = set(barred.values_list("number", flat=True))
    rest = [seat for seat in old.seats if seat.number not in removed]
    enough = len(rest) in old.referee.game.seats and not all(seat.bot_level for seat in rest)
    return rest if enough else old.seats


def _may_sit_again(old: Snapshot) -> set[UUID]:
    """The seat of anyone who has been erased, or may no longer play in the league, is open."""
    ids = [seat.player.id for seat in old.seats if seat.player and not seat.bot_level]
    people = Player.objects.filter(id__in=ids, erased_at=None)
    if old.match.league_id:
        members = Membership.objects.active().filter(league=old.match.league_id)
        people = people.filter(Q(kind=Player.Kind.GUEST) | Q(id__in=members.values("player")))
    return set(people.values_list("id", flat=True))
