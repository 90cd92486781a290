"""The matches that a copy of a league must fetch again."""

from datetime import timedelta

from django.db.models import Q, QuerySet

from games.leagues.change_feed import changes_after
from games.models import Correction, League, Match, Membership, Seat
from players.core.problems import Invalid

#: Each of these passes a member's seats to another player.
HANDOVERS = (Correction.Kind.MERGE, Correction.Kind.UNMERGE, Correction.Kind.CLAIM)
#: What is found by its time, and not by a change's number, may have been committed a little late.
SLACK = timedelta(minutes=1)


def changed_since(league: League, number: int, matches: QuerySet[Match]) -> QuerySet[Match]:
    """All that have changed since the change of that number, and perhaps a few more."""
    if number == 0:
        return matches
    if (seen := league.changes.filter(number=number).first()) is None:
        detail = "This league has no change of that number. Fetch the whole export again."
        raise Invalid.parameter("after", detail)
    later, since = changes_after(league, number), seen.at - SLACK
    if later.filter(type="settings").exists():
        # A season's days or points may have moved.
        return matches
    changed = Q(id__in=later.exclude(match=None).values("match"))
    # No change is appended for a match that is abandoned.
    changed |= Q(status=Match.Status.ABANDONED, finished_at__gte=since)
    if later.filter(type="members").exists():
        handovers = league.corrections.filter(kind__in=HANDOVERS, at__gte=since)
        either = Q(id__in=handovers.values("member")) | Q(id__in=handovers.values("into"))
        players = list(Membership.objects.filter(either).values_list("player", flat=True))
        seated = Seat.objects.filter(player__in=players).values("match")
        changed |= Q(id__in=seated) | Q(host__in=players)
    return matches.filter(changed)
