"""Finding a table, and starting or joining its match."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from games.leagues.access import visible_leagues
from games.matches.change import Change, append_or_end
from games.matches.league_terms import check_before_deadline
from games.matches.lobby.creation import create_match
from games.matches.lobby.joins import JoinRequest, invitations, join
from games.matches.lobby.request import MatchRequest, SeatRequest
from games.matches.snapshots import read_match
from games.matches.store.row_lock import league_transaction
from games.models import League, Match, Membership, Table
from games.tournaments.changes import check_not_over, check_not_stopped
from games.tournaments.problems import TableTaken, TournamentConflict
from games.tournaments.progress import standing_matches
from players.core.caller import Caller
from players.core.problems import Forbidden, Invalid


def table_in(leagues: QuerySet[League], table_id: UUID) -> Table:
    """A draft's tables are as unknown as those of a league that is not among `leagues`."""
    started = Table.objects.filter(round__started_at__isnull=False).defer("round__plan")
    found = started.filter(id=table_id, round__tournament__league__in=leagues)
    if table := found.select_related("round__tournament__league").first():
        return table
    raise Invalid.at("table", detail="No such table. Give one from a round that has been started.")


def as_it_stands(table: Table) -> Table:
    """Read it again, once the league's lock is held."""
    return table_in(League.objects.all(), table.id)


def match_at(table: Table) -> Match | None:
    return standing_matches().filter(table=table).first()


def check_free(table: Table, even_if_waiting: bool = False) -> None:
    match = match_at(table)
    if match and not (even_if_waiting and match.status == Match.Status.WAITING):
        if match.status == Match.Status.FINISHED:
            raise TableTaken(f"{table} has a result already. A manager can amend or void it.")
        raise TableTaken(f"{table} has a match that is {match.status}. Play it, or abandon it.")
    check_not_stopped(table.round.tournament)
    if len(table.present_ids) < 2:
        raise TournamentConflict(f"Fewer than two are present at {table}, so it is not played.")


class TableMatch(NamedTuple):
    match_id: UUID
    is_new: bool
    #: What this call did to the match, which may be nothing.
    change: Change


def start_table_match(caller: Caller, table_id: UUID, real_dice: bool = False) -> TableMatch:
    """For the table's players, asking again is safe."""
    table = table_in(visible_leagues(caller.id), table_id)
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
        if not keeps_score:
            check_before_deadline(table.round.closes_at)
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
    if caller.has_scope("manage") and scorekeepers.filter(player=caller.id).exists():
        return True
    if caller.id not in table.player_ids():
        raise Forbidden("Only a table's players or a scorekeeper start its match. Find your table.")
    if real_dice:
        raise Forbidden("Only a scorekeeper starts a table's match with real dice. Ask one.")
    return False
