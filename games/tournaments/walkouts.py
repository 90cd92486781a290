"""Taking someone out of a table's match that has started, so that the rest can play on."""

from uuid import UUID

from games.leagues.changes import changing
from games.leagues.permissions import By, Power
from games.models import Match, Seat, Table
from games.play.removing import take_out
from games.tournaments.problems import TournamentConflict


def remove_from_match(table: Table, player_id: UUID, by: By) -> None:
    """For an organiser, who holds no seat. A token goes through the match's own `remove`."""
    with changing(table.round.tournament.league_id, by, Power.ORGANISE):
        seats = Seat.objects.filter(match__table=table, match__status=Match.Status.PLAYING)
        if (seat := seats.filter(player=player_id, status=Seat.Status.IN).first()) is None:
            raise TournamentConflict("They are out of this table's match already.")
        take_out(seat.match_id, seat.number)
