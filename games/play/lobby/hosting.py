"""What the host of a waiting match may do with its seats."""

from uuid import UUID

from games.models import Seat
from games.play.bots import prepare_bots
from games.play.change import Change
from games.play.hosts import check_host
from games.play.lobby.starting import start_if_full
from games.play.moves import vacate
from games.play.problems import NotWaiting
from games.play.store.row_lock import commit, locked
from games.rules.events import Freed
from games.rules.refusals import IllegalMove, WrongMove
from games.snapshots.reading import check_may_read, read_match
from games.snapshots.snapshot import SeatRow, Snapshot
from players.core.problems import Forbidden
from players.tokens import Caller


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
