"""Taking a finished match out of the standings, and putting it back. Its log is not touched."""

from collections.abc import Collection
from uuid import UUID

from games.matches.problems import NotOver
from games.matches.store.row_lock import row_lock
from games.models import Match
from players.core.problems import Conflict


class NothingToChange(Conflict):
    code = "nothing_to_change"


class Replaced(Conflict):
    code = "replaced"


def set_voided(match_id: UUID, voided: bool) -> None:
    this = Match.objects.filter(id=match_id)
    with row_lock(match_id, this.values_list("league", flat=True).get()):
        match = this.only("status", "voided", "replaces").get()
        if match.status != Match.Status.FINISHED:
            raise NotOver(f"This match is {match.status}, so it has no result to correct.")
        if match.voided == voided:
            raise NothingToChange(f"This match is {'already' if voided else 'not'} voided.")
        if not voided:
            check_not_replaced(match)
        this.update(voided=voided)


def void_many(match_ids: Collection[UUID]) -> None:
    """Results from paper that are at no tournament's table. The caller holds the league's lock."""
    Match.objects.filter(id__in=match_ids).update(voided=True)


def check_not_replaced(match: Match) -> None:
    """Of a result and its amendments, one stands at most."""
    for other in (*_earlier(match), *_later(match)):
        if not other.voided:
            raise Replaced(f"{other} stands in place of this one. Amend or void that one.")


def make_way_for_amendment(match: Match) -> None:
    """A match has one replacement. If it was restored in place of its last, those go before it."""
    if later := _later(match):
        before = match.replaces_id
        Match.objects.filter(id=match.id).update(replaces=later[-1])
        Match.objects.filter(id=later[0].id).update(replaces=before)


def _earlier(match: Match) -> list[Match]:
    found: list[Match] = []
    while match.replaces_id:
        found.append(match := Match.objects.only("voided", "replaces").get(id=match.replaces_id))
    return found


def _later(match: Match) -> list[Match]:
    found: list[Match] = []
    while replacement := Match.objects.only("voided").filter(replaces=match.id).first():
        found.append(match := replacement)
    return found
