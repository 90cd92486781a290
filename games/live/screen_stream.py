"""What a league's screen follows: the league's changes, and the scores of its tables."""

import time
from collections.abc import Iterator

import gevent
import msgspec
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.http import require_safe

from games.leagues.access import Visit, opens_with_key
from games.leagues.change_feed import LeagueChange, as_seen, changes_after
from games.leagues.sharing_keys import Opens
from games.live.frames import frame
from games.live.league_stream import LeagueStream
from games.live.routes import StreamResponse, subscribed
from games.live.stream import Ended
from games.live.updates import PAGE
from games.models import League
from games.pages.screen.scores import Scores, live_scores
from players.core.db.retries import give_back_the_connection
from players.core.problems import Problem

LOOK_SECONDS = 1
#: The scores are sent this often though they stand still, so that silence means a lost connection.
BEAT_SECONDS = 10


class ScreenStream(LeagueStream):
    """Renewing the key and making the league private are changes, so each change checks the key."""

    def __init__(self, league_id: int, key: str) -> None:
        super().__init__(league_id, None)
        self.key = key
        self._scores: Scores | None = None
        self._beat_at = 0.0
        self._alarm: gevent.Greenlet | None = None

    def news(self) -> Iterator[bytes]:
        yield from super().news()
        scores = self.read(lambda: live_scores(self.league_id))
        if self._alarm:
            self._alarm.kill(block=False)
        # A match that starts is a change, which wakes the stream sooner.
        self._alarm = gevent.spawn_later(LOOK_SECONDS if scores else BEAT_SECONDS, self.wake)
        if scores != self._scores or time.monotonic() >= self._beat_at:
            self._scores, self._beat_at = scores, time.monotonic() + BEAT_SECONDS - LOOK_SECONDS
            yield frame("scores", msgspec.json.encode(scores))

    def open_league(self) -> League | None:
        league = League.objects.filter(id=self.league_id).first()
        return league if league and opens_with_key(league, Opens.SCREEN, self.key) else None

    def _next_page(self) -> list[LeagueChange]:
        if (league := self.open_league()) is None:
            raise Ended
        return as_seen(
            Visit(league, is_member=False), list(changes_after(league, self.sent)[:PAGE])
        )


@require_safe
def screen_stream(request: HttpRequest, slug: str) -> HttpResponseBase:
    league_id = League.objects.filter(slug=slug).values_list("id", flat=True).first()
    stream = ScreenStream(league_id or 0, request.GET.get("key", ""))
    try:
        with subscribed(stream, request) as subscription:
            stream.begin(None)
            # Checked last, so that a renewal is either seen here or is a change still to be read.
            if stream.open_league() is None:
                raise Http404("There is no such league.")
            give_back_the_connection()
            return StreamResponse(stream, request, subscription)
    except Problem as refusal:
        return HttpResponse(refusal.detail, "text/plain; charset=utf-8", status=refusal.status)
