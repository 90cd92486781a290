"""A player's own stream: the matches that are waiting for them, and those that end."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import Literal, NamedTuple
from uuid import UUID

from games.live.endings import Endings
from games.live.frames import COMMENT, frame
from games.live.stream import MOST_WAITING, Stream
from games.live.updates import Update
from games.models import Match
from games.models.match import OPEN
from games.snapshots.reading import read_matches
from games.snapshots.snapshot import Snapshot
from players.tokens import Caller

AT_A_TIME = 50

Reason = Literal["invitation", "turn"]


class Told(NamedTuple):
    reason: Reason
    version: int
    deadline: datetime | None


def why_it_waits_for(account_id: UUID, snapshot: Snapshot) -> Reason | None:
    if snapshot.match.status == "waiting":
        invited = (seat.account_id for seat in snapshot.seats if seat.status == "invited")
        return "invitation" if account_id in invited else None
    held = snapshot.seats_held_by(account_id)
    return "turn" if any(awaited.seat in held for awaited in snapshot.awaiting) else None


class PlayerStream(Stream):
    def __init__(self, viewer: Caller, narrate: bool = False, endings: bool = False) -> None:
        super().__init__(viewer.id, viewer)
        self.account_id, self.narrate = viewer.id, narrate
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
        mine = Match.objects.of_account(self.account_id).filter(status__in=OPEN)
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
        reason = why_it_waits_for(self.account_id, update.snapshot)
        if reason is None:
            self.told.pop(match_id, None)
            return b""
        self.told[match_id] = Told(reason, update.version, update.deadline)
        still_invited = before and before.reason == reason == "invitation"
        return b"" if still_invited else frame(reason, update.encoded(self.narrate).match)
