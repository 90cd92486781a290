"""Which of a league's tournaments are to come, which are past, and which is tonight's."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, Max, Prefetch, Q, QuerySet
from django.utils import timezone

from games.leagues.standings.roster import roster_of
from games.models import Entrant, League, Tournament

Status = Tournament.Status
#: How long before its start a night is tonight's, and how long after its end.
AN_EVENING = timedelta(hours=6)
#: An open night that nobody has started by then was forgotten.
FORGOTTEN_AFTER = timedelta(days=1)
MOST_LISTED = 100


def to_come(league: League) -> QuerySet[Tournament]:
    """Soonest first."""
    in_time = Q(starts_at=None) | Q(starts_at__gte=timezone.now() - FORGOTTEN_AFTER)
    waiting = league.tournaments.filter(in_time, status=Status.OPEN)
    return waiting.order_by(F("starts_at").asc(nulls_last=True), "created_at")[:MOST_LISTED]


def running(league: League) -> QuerySet[Tournament]:
    return league.tournaments.filter(status=Status.RUNNING)[:MOST_LISTED]


def past(league: League) -> QuerySet[Tournament]:
    """Latest first."""
    return league.tournaments.filter(status=Status.FINISHED).order_by("-finished_at", "id")


def with_winners(
    league: League, tournaments: QuerySet[Tournament], is_member: bool
) -> list[tuple[Tournament, list[str]]]:
    won = Entrant.objects.filter(won=True).select_related("player")
    roster = roster_of(league, is_member)

    def names(entrants: Iterable[Entrant]) -> list[str]:
        return [
            roster[e.player_id].label if e.player_id in roster else e.player.name for e in entrants
        ]

    found = tournaments.prefetch_related(Prefetch("entrants", won))
    return [(each, names(each.entrants.all())) for each in found]


def tonight(league: League) -> Tournament | None:
    """One that is being played this evening; or else the last to open, start a round or finish.

    Fixtures are played in the days before their deadlines, and so are no evening's.
    """
    now = timezone.now()
    lately = league.tournaments.filter(
        Q(status__in=[Status.OPEN, Status.RUNNING])
        | Q(status=Status.FINISHED, finished_at__gte=now - AN_EVENING)
    )
    claims: dict[Tournament, tuple[bool, datetime]] = {}
    with_rounds: Iterable[Any] = lately.annotate(
        last_round_at=Max("drawn__started_at"), last_deadline=Max("drawn__closes_at")
    )
    for each in with_rounds:
        if each.last_deadline and each.last_deadline > (each.last_round_at or now) + AN_EVENING:
            continue
        if each.status != Status.OPEN:
            at = each.finished_at or each.last_round_at or each.created_at
            claims[each] = (each.status == Status.RUNNING and at > now - AN_EVENING, at)
        elif now - FORGOTTEN_AFTER < (at := _doors_open(each)) <= now:
            claims[each] = (False, at)
    return max(claims, key=lambda each: claims[each], default=None)


def _doors_open(night: Tournament) -> datetime:
    return max(night.created_at, (night.starts_at or night.created_at) - AN_EVENING)
