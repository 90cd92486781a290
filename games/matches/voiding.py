"""Taking a finished match out of the standings, and putting it back. Its log is not touched.

The caller holds the league's lock, which whoever finishes or reopens a match holds too.
"""

from collections.abc import Collection, Sequence
from uuid import UUID

from games.models import Match
from players.core.problems import Conflict


class NothingToChange(Conflict):
    code = "nothing_to_change"


class Replaced(Conflict):
    code = "replaced"


def void_many(match_ids: Collection[UUID]) -> None:
    Match.objects.filter(id__in=match_ids).update(voided=True)


def put_back(match_ids: Collection[UUID], unranked_reason: str = "") -> None:
    """They stand, and count unless there is a reason why not."""
    matches = Match.objects.filter(id__in=match_ids)
    matches.update(voided=False, ranked=not unranked_reason, unranked_reason=unranked_reason)


def check_not_replaced(match: Match) -> None:
    """Of a result and its amendments, one stands at most."""
    for other in (*earlier_than(match), *_later_than(match)):
        if not other.voided:
            raise Replaced(f"{other} stands in place of this one. Amend or void that one.")


def make_way_for_amendment(match: Match) -> None:
    """A match has one replacement. If it was restored in place of its last, those go before it."""
    if later := _later_than(match):
        before, match.replaces_id = match.replaces_id, later[-1].id
        Match.objects.filter(id=match.id).update(replaces=later[-1])
        Match.objects.filter(id=later[0].id).update(replaces=before)


def earlier_than(match: Match) -> list[Match]:
    """The match that it amends, then the one that that amends, and so on."""
    found: list[Match] = []
    while match.replaces_id:
        found.append(match := Match.objects.only("voided", "replaces").get(id=match.replaces_id))
    return found


def was_imported(line: Sequence[Match]) -> bool:
    """Whether a match, or one of those that it amends, came from a file."""
    return Match.objects.filter(id__in=[each.id for each in line]).exclude(imported=None).exists()


def _later_than(match: Match) -> list[Match]:
    found: list[Match] = []
    while replacement := Match.objects.only("voided").filter(replaces=match.id).first():
        found.append(match := replacement)
    return found
