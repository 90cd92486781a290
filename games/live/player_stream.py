"""A player's own stream: the matches that are waiting for them, and those that end."""

from collections import deque
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import Literal, NamedTuple
from uuid import UUID

from games.live.frames import COMMENT, frame
from games.live.stream import MOST_WAITING, Stream
from games.live.updates import Update
from games.matches.snapshots import Snapshot, check_may_read, read_matches
from games.models import Match
from games.models.match import OPEN
from players.core.caller import Caller
from players.core.problems import NotFound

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


AT_A_TIME = 50

Reason = Literal["invitation", "turn"]


class Told(NamedTuple):
    reason: Reason
    version: int
    deadline: datetime | None


def why_it_waits_for(viewer: Caller, snapshot: Snapshot) -> Reason | None:
    if snapshot.match.status == "waiting":
        invited = (seat.account_id for seat in snapshot.seats if seat.status == "invited")
        return "invitation" if viewer.id in invited else None
    held = snapshot.seats_moved_by(viewer)
    return "turn" if any(awaited.seat in held for awaited in snapshot.awaiting) else None


class PlayerStream(Stream):
    def __init__(self, viewer: Caller, narrate: bool = False, endings: bool = False) -> None:
        super().__init__(viewer.id, viewer)
        self.caller, self.narrate = viewer, narrate
        self.endings = Endings(viewer) if endings else None
        #: The matches that wait for the player, as far as the reader knows.
        self.told: dict[UUID, Told] = {}
        self.missed_some = False

    def offer(self, update: Update) -> None:
        self.missed_some |= len(self.inbox) == MOST_WAITING
        if self.endings:
            self.endings.follow(update.snapshot)
        super().offer(update)

    def opening(self) -> Iterator[bytes]:
        yield COMMENT
        yield from self._pending()

    def news(self) -> Iterator[bytes]:
        while self.missed_some or self.inbox:
            if self.missed_some:
                yield from self._pending()
            elif told := self._tell(self.inbox.popleft()):
                yield told

    def _pending(self) -> Iterator[bytes]:
        self.missed_some = False
        self.inbox.clear()
        mine = Match.objects.of_account(self.caller.id).filter(status__in=OPEN)
        ids = self.read(lambda: list(mine.order_by("created_at").values_list("id", flat=True)))
        if self.endings:
            ids += self.endings.followed.difference(ids)
        self.told = {id: self.told[id] for id in ids if id in self.told}
        for start in range(0, len(ids), AT_A_TIME):
            snapshots = self.read(partial(read_matches, ids[start : start + AT_A_TIME]))
            if told := b"".join(self._tell(Update.of(each)) for each in snapshots):
                yield told

    def _tell(self, update: Update) -> bytes:
        """An invitation is told once; a turn, each time its match or its deadline moves."""
        match_id = update.snapshot.match.id
        before = self.told.get(match_id)
        if before and before.version > update.version:
            return b""
        if before and (before.version, before.deadline) == (update.version, update.deadline):
            return b""
        if self.endings and self.endings.is_news(update.snapshot):
            self.told.pop(match_id, None)
            readable = self.read(partial(self.endings.may_read, update.snapshot))
            return frame("ended", update.encoded(self.narrate).match) if readable else b""
        reason = why_it_waits_for(self.caller, update.snapshot)
        if reason is None:
            self.told.pop(match_id, None)
            return b""
        self.told[match_id] = Told(reason, update.version, update.deadline)
        still_invited = before and before.reason == reason == "invitation"
        return b"" if still_invited else frame(reason, update.encoded(self.narrate).match)
