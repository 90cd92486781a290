"""The stream of one league: each of its changes once and in order."""

from collections.abc import Iterator

import msgspec

from games.leagues.access import visit_by_id
from games.leagues.change_feed import LeagueChange, as_seen, changes_after, latest_numbers
from games.live.frames import frame, position_frame
from games.live.stream import Ended, Stream
from games.live.updates import PAGE
from players.core.caller import Caller
from players.core.problems import NotFound


class LeagueStream(Stream):
    def __init__(self, league_id: int, viewer: Caller | None) -> None:
        super().__init__(league_id, viewer)
        self.league_id = league_id
        #: The number of the last change that its reader has.
        self.sent = 0
        self._behind = False

    def begin(self, after: int | None) -> None:
        """Call after subscribing. A reader that is ahead, as after a restore, goes on from now."""
        latest = latest_numbers([self.league_id])[self.league_id]
        self.sent = latest if after is None else min(after, latest)
        self._behind |= self.sent < latest

    def look_again(self) -> None:
        self._behind = True
        self.wake()

    def opening(self) -> Iterator[bytes]:
        yield position_frame(self.sent)
        yield from self.news()

    def news(self) -> Iterator[bytes]:
        while self._behind:
            self._behind = False
            if changes := self.read(self._next_page):
                self.sent = changes[-1].number
                self._behind |= len(changes) == PAGE
                yield b"".join(frame("change", msgspec.json.encode(c), c.number) for c in changes)

    def _next_page(self) -> list[LeagueChange]:
        """The change may be the very one that shuts this reader out, so ask each time."""
        try:
            visit = visit_by_id(self.league_id, self.viewer.id if self.viewer else None)
        except NotFound:
            raise Ended from None
        return as_seen(visit, list(changes_after(visit.league, self.sent)[:PAGE]))
