"""The stream of one match: each event once and in order, and the match after each batch."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from uuid import UUID

from games.live.frames import event_frame, frame
from games.live.stream import Stream
from games.live.updates import PAGE, Update
from games.matches.event_log import Logged, log_of, read_logged
from games.matches.snapshots import Snapshot
from games.narration.documents import document_of, narrated_events
from players.core.caller import Caller


class MatchStream(Stream):
    def __init__(
        self, match_id: UUID, viewer: Caller | None, narrate: bool = False, stay: bool = False
    ) -> None:
        super().__init__(match_id, viewer)
        self.match_id, self.narrate = match_id, narrate
        #: Whether to stay open after the match ends, in case it is reopened.
        self.stay = stay
        self.league_id: int | None = None
        #: The number of the last event that the reader has.
        self.sent = 0
        self.deadline: datetime | None = None
        #: The latest version that has been offered to this stream, sent or not.
        self.known: int | None = None

    def begin(self, snapshot: Snapshot, after: int | None) -> None:
        """Read the snapshot after subscribing, so that no move falls between the two.

        A reader that is ahead, as after a restore, is put right by the match that it gets first.
        """
        version = snapshot.match.version
        self.sent = version if after is None else min(after, version)
        self.league_id, self._first = snapshot.match.league_id, Update.of(snapshot)
        self.known = max(self.known or 0, version)

    def offer(self, update: Update) -> None:
        self.known = max(self.known or 0, update.version)
        super().offer(update)

    def opening(self) -> Iterator[bytes]:
        return self._send(self._first)

    def news(self) -> Iterator[bytes]:
        while self.inbox:
            update = self.inbox.popleft()
            new_clock = update.version == self.sent and update.deadline != self.deadline
            if update.version > self.sent or new_clock:
                yield from self._send(update)

    def _send(self, update: Update) -> Iterator[bytes]:
        while self.sent < update.follows:
            up_to = min(self.sent + PAGE, update.follows)
            missed = self.read(partial(self._missed, update.snapshot, up_to))
            yield b"".join(map(event_frame, missed))
            self.sent = up_to
        match, event_frames = update.encoded(self.narrate)
        unsent = event_frames[self.sent - update.follows :]
        self.sent, self.deadline = update.version, update.deadline
        yield b"".join([*unsent, frame("match", match, update.version)])
        if update.snapshot.match.is_over and not self.stay:
            self.ended = True

    def _missed(self, snapshot: Snapshot, up_to: int) -> list[Logged]:
        log = read_logged(log_of(self.match_id, self.sent, up_to))
        return narrated_events(document_of(snapshot), log) if self.narrate else log
