"""A match's players for the narrator, as the admin calls them."""

from games.admin.naming import Names
from games.narration.cast import Cast
from games.snapshots.snapshot import Snapshot


def cast_of(snapshot: Snapshot) -> Cast:
    """An organiser sees the league's own names, even those that the league does not publish."""
    league_id = snapshot.match.league_id
    names = Names(league_id)
    return Cast([names.of_player(league_id, seat.player) for seat in snapshot.seats])
