"""The streams that are open in this process, by what they watch and by whose they are."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.conf import settings

from games.live.league_stream import LeagueStream
from games.live.match_stream import MatchStream
from games.live.player_stream import PlayerStream
from games.live.stream import Stream
from players.core.problems import RateLimited, Unavailable

#: The share of a worker's connections that streams may take. The rest is kept for requests.
SHARE_FOR_STREAMS = 0.9
RETRY_AFTER = 5


class Audience:
    def __init__(self) -> None:
        self.of_match: dict[str, set[MatchStream]] = {}
        self.of_account: dict[str, set[PlayerStream]] = {}
        self.of_league: dict[str, set[LeagueStream]] = {}
        self.dismissed = False
        self._clients: dict[Stream, str] = {}
        self._counts: Counter[str] = Counter()

    def __iter__(self) -> Iterator[Stream]:
        return iter(list(self._clients))

    def admit(self, stream: Stream, address: str) -> None:
        viewer = stream.viewer
        client = str(viewer.token_id) if viewer else address
        if settings.RATE_LIMITS:
            most = settings.MOST_STREAMS * (viewer.allowance if viewer else 1)
            if self._counts[client] >= most:
                who = "A token" if viewer else "An address"
                raise RateLimited(f"{who} has at most {most} streams. Close one.", RETRY_AFTER)
        if len(self._clients) >= SHARE_FOR_STREAMS * settings.WORKER_CONNECTIONS:
            raise Unavailable("This server has no room for another stream. Try again in a moment.")
        self._clients[stream] = client
        self._counts[client] += 1
        self._topics(stream).setdefault(stream.topic, set()).add(stream)
        if self.dismissed:
            stream.end()

    def remove(self, stream: Stream) -> None:
        client = self._clients.pop(stream)
        self._counts[client] -= 1
        if not self._counts[client]:
            del self._counts[client]
        topics = self._topics(stream)
        topics[stream.topic].remove(stream)
        if not topics[stream.topic]:
            del topics[stream.topic]

    def dismiss(self) -> None:
        """End every stream, and any that opens later. Their readers reconnect elsewhere."""
        self.dismissed = True
        for stream in self:
            stream.end()

    def _topics(self, stream: Stream) -> dict[str, set[Any]]:
        if isinstance(stream, LeagueStream):
            return self.of_league
        return self.of_match if isinstance(stream, MatchStream) else self.of_account


audience = Audience()
