"""Who is in charge of a match, and so may end it or remove a seat."""

from games.matches.league_terms import is_neutral_scorekeeper
from games.matches.snapshots import Snapshot
from players.core.caller import Caller
from players.core.problems import Forbidden
from players.models import Player


def check_host(caller: Caller, snapshot: Snapshot) -> None:
    if snapshot.match.host_id != caller.id:
        raise Forbidden("Only the match's host may do that.")


def _needs_a_neutral(snapshot: Snapshot) -> bool:
    """With a result at stake, a player in charge could escape a loss or award themselves a win."""
    match = snapshot.match
    return match.table_id is not None or (match.ranked and match.status == "playing")


def is_in_charge(caller: Caller, snapshot: Snapshot) -> bool:
    match = snapshot.match
    if _needs_a_neutral(snapshot):
        return is_neutral_scorekeeper(caller, snapshot)
    if match.host_id == caller.id:
        return True
    plays_on = match.status == "playing" and snapshot.seats_in_held_by(caller.id)
    return bool(plays_on) and _host_has_left(snapshot)


def check_in_charge(caller: Caller, snapshot: Snapshot, does: str) -> None:
    """`does` is the verb for the refusal, such as "ends"."""
    if is_in_charge(caller, snapshot):
        return
    if _needs_a_neutral(snapshot):
        which = "a table's" if snapshot.match.table_id else "a running ranked"
        raise Forbidden(
            f"Only an organiser, or a scorekeeper who is not seated, {does} {which} match. "
            "Play on, or leave and take last place."
        )
    raise Forbidden("Only the match's host may do that; or, once the host has left, any player.")


def _host_has_left(snapshot: Snapshot) -> bool:
    """A host with no seat has left once all their guests have or, with none, once erased."""
    host_id = snapshot.match.host_id
    own = [seat for seat in snapshot.seats if seat.player and seat.player.id == host_id]
    seats = own or [seat for seat in snapshot.seats if seat.account_id == host_id]
    if seats:
        return all(seat.status == "left" for seat in seats)
    return not Player.objects.filter(id=host_id, erased_at=None).exists() if host_id else True
