"""What a league has played lately, and what has come to a halt."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.leagues.filters import EVERYTHING, Filter
from games.models import League, Match
from games.models.match import OPEN

STUCK_AFTER = timedelta(hours=1)


def recent_matches(league: League, filter: Filter = EVERYTHING) -> QuerySet[Match]:
    finished = filter.narrow(league.matches.filter(status=Match.Status.FINISHED))
    return finished.order_by("-played_at", "-created_at", "voided")


def stuck_matches(league: League) -> QuerySet[Match]:
    quiet = league.matches.filter(moved_at__lt=timezone.now() - STUCK_AFTER)
    return quiet.filter(status__in=OPEN).order_by("moved_at")
