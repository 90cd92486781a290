"""The most matches that count in a week, for a player and for a pair."""

from collections import Counter, defaultdict
from datetime import datetime, time, timedelta
from itertools import combinations
from uuid import UUID

from django.utils import timezone

from games.models import League, Match, Seat
from games.snapshots.snapshot import Snapshot


def week_of(league: League, moment: datetime) -> tuple[datetime, datetime]:
    """From one Monday's midnight to the next, by the league's clock."""
    day = moment.astimezone(league.zone).date()
    monday = datetime.combine(day - timedelta(days=day.weekday()), time(), league.zone)
    return monday, monday + timedelta(weeks=1)


def cap_reached(league: League, snapshot: Snapshot) -> str:
    """Which cap this table would pass, if any. It names nobody, since names can be erased."""
    if league.weekly_cap is None and league.weekly_pair_cap is None:
        return ""
    start, end = week_of(league, snapshot.match.played_at or timezone.now())
    counted = Match.objects.filter(
        league=league,
        ranked=True,
        voided=False,
        status__in=[Match.Status.PLAYING, Match.Status.FINISHED],
        played_at__gte=start,
        played_at__lt=end,
    )
    players = [seat.player.id for seat in snapshot.seats if seat.player]
    seats = Seat.objects.filter(match__in=counted, player__in=players).order_by("player")
    tables: dict[UUID, list[UUID]] = defaultdict(list)
    for match_id, player_id in seats.values_list("match", "player"):
        tables[match_id].append(player_id)

    for size, cap, who in [(1, league.weekly_cap, "player"), (2, league.weekly_pair_cap, "pair")]:
        played = Counter(group for table in tables.values() for group in combinations(table, size))
        if cap is not None and max(played.values(), default=0) >= cap:
            return (
                f"A {who} at this table has reached the league's cap of {cap} "
                f"for the week of {start.date()}."
            )
    return ""
