"""A result from paper: who played and how they placed, with no rolls."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.models import League, Match, Membership, Seat, Variant
from games.play.change import Change, append_or_end
from games.play.league_terms import check_variant
from games.play.lobby.starting import with_its_ranking
from games.play.store.league_lock import lock_league
from games.play.store.row_lock import commit
from games.rules.events import Created, Finished, Reported
from games.rules.places import places_fault
from games.snapshots.reading import read_match
from players.core.problems import Invalid

TOTALS = range(31)
EARLIEST = datetime(1970, 1, 1, tzinfo=UTC)
#: A phone's clock may run a little ahead of the server's.
CLOCK_SLACK = timedelta(minutes=5)


@dataclass(frozen=True)
class SeatResult:
    member: Membership
    place: int
    #: What one turn came to. It counts towards the member's mean total.
    total: int | None = None


@transaction.atomic
def report_result(
    league: League, variant: Variant, results: Sequence[SeatResult], played_at: datetime
) -> Change:
    check_variant(league, variant)
    if fault := date_fault(played_at):
        raise Invalid.at("played_at", detail=fault)
    lock_league(league.id)
    members = league.memberships.admitted().in_bulk([result.member.id for result in results])
    if fault := _fault(variant, results, members):
        raise Invalid.at("results", detail=fault)
    match = Match.objects.create(
        variant=variant,
        game=variant.game,
        rules=variant.parsed_rules().spelled_out(),
        dice=Match.Dice.REPORTED,
        league=league,
        scorekept=True,
        played_at=played_at,
        started_at=played_at,
    )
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
    places = tuple(result.place for result in results)
    events = [Created(), Reported(tuple(result.total for result in results)), Finished(places)]
    return commit(append_or_end(with_its_ranking(read_match(match.id)), events))


def date_fault(played_at: datetime) -> str | None:
    if EARLIEST < played_at <= timezone.now() + CLOCK_SLACK:
        return None
    return f"Give a time in the past, after {EARLIEST.year}."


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
    if any(result.total is not None and result.total not in TOTALS for result in results):
        return f"A total is from {TOTALS[0]} to {TOTALS[-1]}."
    return places_fault([result.place for result in results])
