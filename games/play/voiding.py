"""Taking a finished match out of the standings, and putting it back. Its log is not touched."""

from uuid import UUID

from games.models import Match
from games.play.problems import NotOver
from games.play.store.row_lock import row_lock
from players.core.problems import Conflict


class NothingToChange(Conflict):
    code = "nothing_to_change"


def set_voided(match_id: UUID, voided: bool) -> None:
    with row_lock(match_id):
        match = Match.objects.only("status", "voided").get(id=match_id)
        if match.status != Match.Status.FINISHED:
            raise NotOver(f"This match is {match.status}, so it has no result to void or restore.")
        if match.voided == voided:
            raise NothingToChange(f"This match is {'already' if voided else 'not'} voided.")
        Match.objects.filter(id=match_id).update(voided=voided)
