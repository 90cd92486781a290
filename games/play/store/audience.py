"""The accounts whose webhooks hear of a match."""

from typing import Any
from uuid import UUID

from django.conf import settings

from games.play.change import Change
from games.snapshots.snapshot import Snapshot

#: As `audience_of`, for the match `m`.
AUDIENCE = """
    SELECT m.host_id UNION
    SELECT coalesce(p.host_id, p.id) FROM games_seat s JOIN players_player p ON p.id = s.player_id
    WHERE s.match_id = m.id AND s.status <> 'invited'
"""


def audience_of(snapshot: Snapshot) -> set[UUID]:
    """Its host, and whoever has a seat or a guest in one. Anyone can be sent an invitation."""
    seated = (seat.account_id for seat in snapshot.seats if seat.status != "invited")
    return {each for each in (snapshot.match.host_id, *seated) if each}


def audience_field(change: Change) -> dict[str, Any]:
    """For the write: who hears of this change, and whether of those after it."""
    if settings.WEBHOOKS == "off":
        return {}
    after = audience_of(change.after)
    staying = () if change.after.match.is_over else after
    accounts = audience_of(change.before) | after
    return {"audience": [{"account": each, "stays": each in staying} for each in accounts]}
