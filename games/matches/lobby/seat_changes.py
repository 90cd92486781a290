"""Changing a waiting match's seats: what its host may do, and taking no-shows off."""

from collections.abc import Collection
from uuid import UUID

from games.matches.bots import prepare_bots
from games.matches.change import Change, append_or_end
from games.matches.early_ends import stop
from games.matches.hosts import check_host
from games.matches.lobby.start import start_if_full
from games.matches.moves import vacate
from games.matches.problems import NotWaiting
from games.matches.snapshots import SeatRow, Snapshot, check_may_read, read_match
from games.matches.store.row_lock import commit, locked
from games.models import Seat
from games.rules.events import Freed, Log
from games.rules.refusals import IllegalMove, WrongMove
from players.core.caller import Caller
from players.core.problems import Forbidden


def start_early(caller: Caller, match_id: UUID) -> Change:
    """Start with the seats that are taken. Open and invited ones go, and the rest close up."""
    seen = check_may_read(read_match(match_id), caller)
    if len(_taken(seen)) in seen.referee.game.seats:
        prepare_bots(seen, len(_taken(seen)))
    with locked(match_id) as snapshot:
        _check_host_of_waiting(caller, snapshot)
        taken, game = _taken(snapshot), snapshot.referee.game
        if len(taken) not in game.seats or all(seat.bot_level for seat in taken):
            raise WrongMove(f"Wait until {game.seats[0]} seats are taken, one of them by a person.")
        Seat.objects.filter(match=match_id).exclude(status=Seat.Status.IN).delete()
        return start_if_full(match_id, [])


def free_seat(caller: Caller, match_id: UUID, number: int) -> Change:
    with locked(match_id, caller) as snapshot:
        _check_host_of_waiting(caller, snapshot)
        if number >= len(snapshot.seats) or snapshot.seats[number].player is None:
            raise IllegalMove(f"Nobody has seat {number}. Name one that is taken or invited.")
        return commit(vacate(snapshot, Freed(number)))


def _taken(snapshot: Snapshot) -> list[SeatRow]:
    return [seat for seat in snapshot.seats if seat.status == "in"]


def _check_host_of_waiting(caller: Caller, snapshot: Snapshot) -> None:
    if snapshot.match.table_id:
        raise Forbidden("The draw seats a table's match. Ask a scorekeeper to mark who is absent.")
    check_host(caller, snapshot)
    if snapshot.match.status != "waiting":
        raise NotWaiting(f"The match is {snapshot.match.status}, so its seats are fixed.")


def drop_no_shows(match_id: UUID, player_ids: Collection[UUID]) -> Change:
    """Take these players off a waiting match. The caller has checked the right to do so.

    The match starts if the rest are all in, and is abandoned if too few are left.
    """
    with locked(match_id) as snapshot:
        if snapshot.match.status != "waiting":
            raise NotWaiting(f"The match is {snapshot.match.status}, so its seats are fixed.")
        seated = {seat.number: seat.player.id for seat in snapshot.seats if seat.player}
        absent = [number for number, player_id in seated.items() if player_id in player_ids]
        if not absent:
            return append_or_end(snapshot, [])
        Seat.objects.filter(match=match_id, number__in=absent).update(
            status=Seat.Status.OPEN, player=None, membership=None
        )
        freed: Log = [Freed(number) for number in absent]
        if len(seated) - len(absent) in snapshot.referee.game.seats:
            return start_if_full(match_id, freed)
        return commit(stop(read_match(match_id), "called_off", *freed))
