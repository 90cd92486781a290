"""Taking back a slip of the finger at a table with real dice. No event is rewritten."""

from uuid import UUID

from games.models import Roll, Round, Seat
from games.play.change import Change, advance
from games.play.problems import check_playing, check_room_for_events, check_version
from games.play.store.row_lock import commit, locked
from games.rules.events import Undone
from games.rules.referee import Step
from games.rules.refusals import WrongMove
from games.rules.replay import replay
from games.snapshots.log import as_events, log_of, read_logged
from players.core.problems import Forbidden
from players.tokens import Caller

WHO_MAY = "Only the host takes back a move; or, if the match is not ranked, the seat that made it."


def undo(caller: Caller, match_id: UUID, versions: frozenset[int] | None = None) -> Change:
    with locked(match_id, caller) as snapshot:
        hosts = snapshot.match.host_id == caller.id
        held = snapshot.seats_held_by(caller.id)
        if not hosts and (snapshot.match.ranked or not held):
            raise Forbidden(WHO_MAY)
        check_version(snapshot, versions)
        check_playing(snapshot)
        check_room_for_events(snapshot)
        if snapshot.match.dice != "real":
            raise WrongMove("Only a match with real dice has undo. The server's dice stand.")
        log = as_events(snapshot.referee.game, read_logged(log_of(match_id)))
        *earlier, last = replay(snapshot.referee, log)
        made = last.events[0].as_move()
        if made is None:
            raise WrongMove("There is no move to take back.")
        if not hosts and made[0] not in held:
            raise Forbidden(WHO_MAY)
        erased = Seat.objects.filter(match=match_id).exclude(player__erased_at=None)
        if erased.filter(number=made[0]).exists():
            raise WrongMove(f"Seat {made[0]}'s player has been erased, and cannot return. Play on.")

        position = earlier[-1].position
        Roll.objects.filter(match=match_id, number__gt=position.rolls).delete()
        rounds = Round.objects.filter(match=match_id)
        rounds.filter(first_event__gte=last.first).delete()
        rounds.filter(last_event__gte=last.first).update(last_event=None, outcome=None)
        return commit(advance(snapshot, Step(position, [Undone(last.first, last.last)])))
