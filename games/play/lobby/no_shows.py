"""Taking players off a tournament's table while its match waits for them."""

from collections.abc import Collection
from uuid import UUID

from games.models import Seat
from games.play.change import Change, append_or_end
from games.play.ending import stop
from games.play.lobby.starting import start_if_full
from games.play.problems import NotWaiting
from games.play.store.row_lock import commit, locked
from games.rules.events import Freed, Log
from games.snapshots.reading import read_match


def drop_no_shows(match_id: UUID, player_ids: Collection[UUID]) -> Change:
    """The match starts if the rest are all in, and is abandoned if too few are left.

    The caller has checked the right to do it.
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
