"""Starting a table's match, or joining it."""

from typing import NamedTuple
from uuid import UUID

from games.models import League, Match, Membership, Table
from games.play.change import Change, append_or_end
from games.play.lobby.creating import create_match
from games.play.lobby.joining import JoinRequest, invitations, join
from games.play.lobby.request import MatchRequest, SeatRequest
from games.play.store.row_lock import league_transaction
from games.snapshots.reading import read_match
from games.tournaments.changes import check_not_over
from games.tournaments.tables import as_it_stands, check_free, match_at, table_in
from players.core.problems import Forbidden
from players.tokens import Caller


class TableMatch(NamedTuple):
    match_id: UUID
    is_new: bool
    #: What this call did to the match, which may be nothing.
    change: Change


def start_table_match(caller: Caller, table_id: UUID, real_dice: bool = False) -> TableMatch:
    """For the table's players, asking again is safe."""
    table = table_in(League.objects.readable_by(caller.id), table_id)
    # Before the lock too, so that nobody without the right can keep the league waiting.
    _check_may_ask(caller, table, real_dice)
    with league_transaction(table.round.tournament.league_id):
        table = as_it_stands(table)
        tournament, players = table.round.tournament, table.player_ids()
        keeps_score = _check_may_ask(caller, table, real_dice)
        match = match_at(table)
        theirs = caller.id in players and match and match.status != Match.Status.FINISHED
        if match and theirs and (match.dice == Match.Dice.REAL or not real_dice):
            if invitations(caller, snapshot := read_match(match.id)):
                return TableMatch(match.id, False, join(caller, match.id, JoinRequest()))
            return TableMatch(match.id, False, append_or_end(snapshot, []))
        check_free(table)
        check_not_over(tournament)
        if tournament.league.scorekeepers_only and not keeps_score:
            raise Forbidden("In this league a scorekeeper starts each table's match. Ask one.")
        request = MatchRequest(
            tournament.variant.slug,
            [SeatRequest(player=each) for each in players],
            league=tournament.league.slug,
            table=table,
            real_dice=real_dice,
            ranked=None if tournament.counts else False,
        )
        change, _ = create_match(caller, request)
        return TableMatch(change.after.match.id, True, change)


def _check_may_ask(caller: Caller, table: Table, real_dice: bool) -> bool:
    """Whether they keep score."""
    scorekeepers = Membership.objects.scorekeepers().filter(league=table.round.tournament.league_id)
    if scorekeepers.filter(player=caller.id).exists():
        return True
    if caller.id not in table.player_ids():
        raise Forbidden("Only a table's players or a scorekeeper start its match. Find your table.")
    if real_dice:
        raise Forbidden("Only a scorekeeper starts a table's match with real dice. Ask one.")
    return False
