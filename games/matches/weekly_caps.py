"""The most matches that count in a week, for a player and for a pair. Tournaments are free."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import datetime, time, timedelta
from itertools import combinations
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from games.matches.snapshots import Snapshot
from games.matches.store.row_lock import row_lock
from games.models import League, Match, Seat
from players.core.problems import Conflict

#: In the `unranked_reason` of every match that a cap kept from counting, those stored included.
CAPPED = "at this table has reached the league's cap of"


class NotCountable(Conflict):
    code = "not_countable"


def week_of(league: League, moment: datetime) -> tuple[datetime, datetime]:
    """From one Monday's midnight to the next, by the league's clock."""
    day = moment.astimezone(league.zone).date()
    monday = datetime.combine(day - timedelta(days=day.weekday()), time(), league.zone)
    return monday, monday + timedelta(weeks=1)


def cap_reached(league: League, snapshot: Snapshot) -> str:
    """Which cap this table would pass, if any. It names nobody, since names can be erased."""
    if snapshot.match.tournament_id:
        return ""
    players = {seat.player.id for seat in snapshot.seats if seat.player}
    return _cap_reached(league, snapshot.match.played_at or timezone.now(), players)


def freed_by(match: Match) -> list[Match]:
    """The capped matches of its players that would all fit in its week without it, oldest first."""
    if match.tournament_id or not (match.ranked and match.league and match.played_at):
        return []
    league, week = match.league, _in_week(match.league, match.played_at)
    theirs = Seat.objects.filter(match__in=week, player__in=match.seats.values("player"))
    capped = _capped(week).filter(id__in=theirs.values("match")).order_by("played_at", "created_at")
    counted = list(_tables(_seats_using_the_cap(week.exclude(id=match.id))).values())
    tables, freed = _tables(Seat.objects.filter(match__in=capped)), []
    for other in capped:
        if not _cap_passed(league, counted, tables[other.id]):
            counted.append(tables[other.id])
            freed.append(other)
    return freed


def rank_capped(match_id: UUID, league: League) -> None:
    """Count a match that a cap kept out, if there is room for it today."""
    with row_lock(match_id, league.id):
        match = _capped(league.matches.filter(id=match_id)).first()
        if match is None or match.played_at is None:
            raise NotCountable("Only a result that a weekly cap kept out can be counted later.")
        players = _tables(match.seats.all())[match.id]
        if reason := _cap_reached(league, match.played_at, players):
            raise NotCountable(f"{reason} Void another of that week's matches first.")
        Match.objects.filter(id=match_id).update(ranked=True, unranked_reason="")


def _cap_reached(league: League, moment: datetime, players: set[UUID]) -> str:
    if league.weekly_cap is None and league.weekly_pair_cap is None:
        return ""
    seats = _seats_using_the_cap(_in_week(league, moment)).filter(player__in=players)
    passed = _cap_passed(league, _tables(seats).values(), players)
    return passed and f"{passed} for the week of {week_of(league, moment)[0].date()}."


def _cap_passed(league: League, counted: Collection[set[UUID]], players: set[UUID]) -> str:
    for size, cap, who in [(1, league.weekly_cap, "player"), (2, league.weekly_pair_cap, "pair")]:
        played = Counter(
            group for table in counted for group in combinations(sorted(table & players), size)
        )
        if cap is not None and max(played.values(), default=0) >= cap:
            return f"A {who} {CAPPED} {cap}"
    return ""


def _in_week(league: League, moment: datetime) -> QuerySet[Match]:
    start, end = week_of(league, moment)
    return Match.objects.filter(league=league, played_at__gte=start, played_at__lt=end)


def _seats_using_the_cap(matches: QuerySet[Match]) -> QuerySet[Seat]:
    under_way_or_over = [Match.Status.PLAYING, Match.Status.FINISHED]
    counted = matches.filter(ranked=True, voided=False, status__in=under_way_or_over)
    return Seat.objects.filter(match__in=counted.filter(tournament=None))


def _capped(matches: QuerySet[Match]) -> QuerySet[Match]:
    standing = matches.filter(status=Match.Status.FINISHED, voided=False)
    return standing.filter(ranked=False, unranked_reason__contains=CAPPED)


def _tables(seats: QuerySet[Seat]) -> dict[UUID, set[UUID]]:
    tables = defaultdict(set)
    for match_id, player_id in seats.values_list("match", "player"):
        tables[match_id].add(player_id)
    return tables
