"""A result from paper: who played and how they placed, with no rolls."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone

from games.matches.change import Change, append_or_end
from games.matches.league_terms import check_variant, ranked_as_seated
from games.matches.snapshots import read_match
from games.matches.store.league_changes import lock_league
from games.matches.store.row_lock import commit
from games.models import League, Match, Membership, Seat, Table, Variant
from games.rules.events import Created, Finished, Reported
from games.rules.places import places_fault
from players.core.problems import Invalid

HIGHEST_TURN = 30
TOTALS = range(HIGHEST_TURN + 1)
MOST_TURNS = 200
EARLIEST = datetime(1970, 1, 1, tzinfo=UTC)
#: A phone's clock may run a little ahead of the server's.
CLOCK_SLACK = timedelta(minutes=5)


@dataclass(frozen=True)
class SeatResult:
    member: Membership
    place: int
    #: What `turns` turns came to. It counts towards the member's mean total.
    total: int | None = None
    turns: int = 1


@transaction.atomic
def report_result(
    league: League,
    variant: Variant,
    results: Sequence[SeatResult],
    played_at: datetime,
    *,
    friendly: bool = False,
    reference: str = "",
    host_id: UUID | None = None,
    match_id: UUID | None = None,
    table: Table | None = None,
) -> Change:
    check_variant(league, variant)
    lock_league(league.id)
    match = Match(
        id=match_id or uuid4(),
        league=league,
        variant=variant,
        rules=variant.parsed_rules().spelled_out(),
        played_at=played_at,
        friendly=friendly,
        reference=reference,
        host_id=host_id,
        table=table,
        tournament_id=table.round.tournament_id if table else None,
    )
    return _report(match, results)


def report_replacement(
    old: Match, results: Sequence[SeatResult], played_at: datetime | None, host_id: UUID | None
) -> Change:
    """It has the old one's rules, ranking, table and time. The caller holds the league's lock."""
    copied = ("league_id", "variant_id", "format", "rules", "reference", "created_at")
    ranking = ("ranked", "unranked_reason", "friendly")
    table = ("tournament_id", "table_id")
    match = Match(**{name: getattr(old, name) for name in (*copied, *ranking, *table)})
    match.replaces, match.host_id, match.played_at = old, host_id, played_at or old.played_at
    return _report(match, results)


def date_fault(played_at: datetime) -> str | None:
    if EARLIEST < played_at <= timezone.now() + CLOCK_SLACK:
        return None
    return f"Give a time in the past, after {EARLIEST.year}."


def seat_fault(total: int | None, turns: int = 1) -> tuple[str, str] | None:
    """Which of the two is wrong, and how."""
    if not 1 <= turns <= MOST_TURNS:
        return "turns", f"A total covers 1 to {MOST_TURNS} turns."
    if total is None:
        return ("total", "Give the total of these turns.") if turns > 1 else None
    if total < 0:
        return "total", "Give a total of 0 or more."
    if total > (most := HIGHEST_TURN * turns):
        advice = f"Give a total less than or equal to {most}, or the turns that it covers."
        return "total", f"{advice} A turn is 0 to {HIGHEST_TURN}."
    return None


def _report(match: Match, results: Sequence[SeatResult]) -> Change:
    if match.played_at and (fault := date_fault(match.played_at)):
        raise Invalid.at("played_at", detail=fault)
    listed = Membership.objects.listed().filter(league=match.league_id)
    members = listed.in_bulk([result.member.id for result in results])
    if fault := _fault(match.variant, results, members):
        raise Invalid.at("results", detail=fault)
    for number, result in enumerate(results):
        if wrong := seat_fault(result.total, result.turns):
            raise Invalid.at("results", number, wrong[0], detail=wrong[1])
    match.game, match.dice, match.scorekept = match.variant.game, Match.Dice.REPORTED, True
    match.started_at = match.played_at
    match.save(force_insert=True)
    Seat.objects.bulk_create(
        Seat(
            match=match,
            number=number,
            player_id=members[result.member.id].player_id,
            membership=result.member,
            status=Seat.Status.IN,
        )
        for number, result in enumerate(results)
    )
    turns = tuple(result.turns for result in results)
    reported = Reported(tuple(result.total for result in results), turns if max(turns) > 1 else ())
    events = [Created(), reported, Finished(tuple(result.place for result in results))]
    snapshot = read_match(match.id)
    return commit(
        append_or_end(snapshot if match.replaces_id else ranked_as_seated(snapshot), events)
    )


def _fault(
    variant: Variant, results: Sequence[SeatResult], members: dict[int, Membership]
) -> str | None:
    game = variant.played_as
    if not game.has_winner:
        return f"{game.name} has no winner, so it has no result to enter."
    if len(results) not in game.seats:
        return f"{game.name} takes {game.seats[0]} to {game.seats[-1]} players."
    if any(result.member.id not in members for result in results):
        return "Only the league's members sit in its matches."
    if len(members) < len(results):
        return "Nobody sits twice."
    return places_fault([result.place for result in results])
