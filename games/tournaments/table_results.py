"""A table's result from paper."""

from collections.abc import Sequence
from datetime import date, datetime

from games.leagues.access import Actor, Power
from games.leagues.changes import changing
from games.leagues.corrections import abandon
from games.leagues.results import NewResult, Recorded, record, repeat_of
from games.matches.paper_results import SeatResult
from games.models import Match, Membership, Table
from games.tournaments.absences import seat_again_for_result
from games.tournaments.tables import as_it_stands, check_free, match_at


def members_at(table: Table) -> list[Membership]:
    """Those who are present, in seat order."""
    players = table.player_ids()
    members = Membership.objects.filter(league=table.round.tournament.league_id, player__in=players)
    return sorted(members.select_related("player"), key=lambda each: players.index(each.player_id))


def record_table_result(
    table: Table,
    results: Sequence[SeatResult],
    by: Actor,
    *,
    played_at: datetime | date | None = None,
    reference: str = "",
    key: str = "",
    even_if_waiting: bool = False,
) -> Recorded:
    """The draw gives the variant, the seat order and whether it counts.

    With `even_if_waiting`, the result calls off a match that has yet to start.
    """
    with changing(table.round.tournament.league_id, by, Power.KEEP_SCORE):
        table = as_it_stands(table)
        night = table.round.tournament
        result = NewResult(
            night.variant, results, played_at, not night.counts, reference, table, key
        )
        if repeat := repeat_of(night.league, result):
            return repeat
        match = match_at(table) if even_if_waiting else None
        if match and match.status == Match.Status.WAITING:
            abandon(match, by)
        seat_again_for_result(table, [each.member.player_id for each in results])
        check_free(table)
        return record(night.league, [result], by)[0]
