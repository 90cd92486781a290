"""Finding a table, and whether it can be played."""

from uuid import UUID

from django.db.models import QuerySet

from games.models import League, Match, Table
from games.tournaments.changes import check_not_stopped
from games.tournaments.problems import TableTaken, TournamentConflict
from games.tournaments.progress import standing_matches
from players.core.problems import Invalid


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


def check_free(table: Table) -> None:
    if match := match_at(table):
        if match.status == Match.Status.FINISHED:
            raise TableTaken(f"{table} has a result already. A manager can amend or void it.")
        raise TableTaken(f"{table} has a match that is {match.status}. Play it, or abandon it.")
    check_not_stopped(table.round.tournament)
    if len(table.present_ids) < 2:
        raise TournamentConflict(f"Fewer than two are present at {table}, so it is not played.")
