"""Building a bot's tables beside the clocks' loop, which must not wait for them."""

import threading
from collections.abc import Hashable

from games.play.bots import prepare_bots
from games.snapshots.snapshot import Snapshot

_builders: dict[Hashable, threading.Thread] = {}


def bots_are_ready(snapshot: Snapshot, patience: float | None) -> bool:
    """If they are not within `patience` seconds, the building goes on. Ask again later."""
    if not (levels := frozenset(seat.bot_level for seat in snapshot.seats if seat.bot_level)):
        return True
    for finished in [key for key, builder in _builders.items() if not builder.is_alive()]:
        del _builders[finished]
    tables = (snapshot.referee.rules, len(snapshot.seats), levels)
    if tables in _builders:
        return False
    builder = _builders[tables] = threading.Thread(
        target=prepare_bots, args=[snapshot], daemon=True
    )
    builder.start()
    builder.join(patience)
    return not builder.is_alive()
