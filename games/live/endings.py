"""Which of a player's matches have ended, so that their stream says each once."""

from collections import deque
from uuid import UUID

from games.snapshots.reading import check_may_read
from games.snapshots.snapshot import Snapshot
from players.core.problems import NotFound
from players.tokens import Caller

#: An ending can be offered twice, by its notice and by a check, but never long apart.
REMEMBERED = 256


class Endings:
    def __init__(self, viewer: Caller) -> None:
        self.viewer = viewer
        #: Their matches whose end has not been told. A check looks for any whose notice was lost.
        self.followed: set[UUID] = set()
        self._told: deque[tuple[UUID, int]] = deque(maxlen=REMEMBERED)

    def follow(self, snapshot: Snapshot) -> None:
        match = snapshot.match
        accounts = {match.host_id, *(seat.account_id for seat in snapshot.seats)}
        if self.viewer.id in accounts and (match.id, match.version) not in self._told:
            self.followed.add(match.id)
        else:
            self.followed.discard(match.id)

    def is_news(self, snapshot: Snapshot) -> bool:
        """True once for each ending. A match that is reopened ends again, at another version."""
        match = snapshot.match
        self.follow(snapshot)
        if not (match.is_over and match.id in self.followed):
            return False
        self.followed.remove(match.id)
        self._told.append((match.id, match.version))
        return True

    def may_read(self, snapshot: Snapshot) -> bool:
        try:
            check_may_read(snapshot, self.viewer)
        except NotFound:
            return False
        return True
