"""The listener in this process, where its reads can be counted."""

from uuid import UUID

import gevent
import pytest

from games.live import dispatcher, listener
from games.live.audience import Audience
from games.live.league_stream import LeagueStream
from games.live.match_stream import MatchStream
from games.live.player_stream import PlayerStream
from games.live.stream import MOST_WAITING
from games.live.updates import Update, read_updates
from games.matches.snapshots import read_match
from games.matches.store.league_changes import append_changes
from players.core.caller import Caller
from tests.support.api import sign_up
from tests.support.factories import LeagueFactory

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def reads(monkeypatch):
    asked = []

    def read_and_note(after):
        asked.append(list(after))
        return read_updates(after)

    monkeypatch.setattr(dispatcher, "read_updates", read_and_note)
    return asked


@pytest.fixture
def tables():
    return sign_up().create(), sign_up().create()


@pytest.fixture
def audience(reads, tables, settings):
    """Its listener starts after the tables are made, so it hears only what the test does."""
    settings.STREAM_CHECK_SECONDS = 60
    audience = Audience()
    dispatching = dispatcher.Dispatcher(audience)
    listening = gevent.spawn(listener.Listener(dispatching).run)
    let_it_run_until(dispatching._woken.is_set)
    running = gevent.spawn(dispatching.run)
    gevent.sleep(0)
    yield audience
    gevent.killall([listening, running])


def watch(audience, table):
    stream = MatchStream(UUID(table.id), None)
    audience.admit(stream, "")
    stream.begin(read_match(stream.match_id), None)
    return stream


def let_it_run_until(condition):
    with gevent.Timeout(30):
        while not condition():
            gevent.sleep(0.01)


def test_a_move_is_read_once_for_all_watchers_and_never_for_none(audience, reads, tables):
    unwatched, watched = tables
    streams = [watch(audience, watched) for _ in range(20)]
    unwatched.move("roll")
    watched.move("roll")
    let_it_run_until(lambda: streams[0].inbox)
    assert [ids for ids in reads if ids] == [[watched.id]]
    assert all(b"".join(stream.news()).count(b"event: event") == 1 for stream in streams)


def test_a_move_between_subscribing_and_the_opening_read_is_sent_once(audience, tables):
    table = tables[0]
    stream = MatchStream(UUID(table.id), None)
    audience.admit(stream, "")
    before = read_match(stream.match_id)
    table.move("roll")
    let_it_run_until(lambda: stream.inbox)
    stream.begin(before, None)
    assert b"".join([*stream.opening(), *stream.news()]).count(b'"type":"rolled"') == 1


def test_a_leagues_stream_is_woken_by_a_notice_and_needs_no_check(audience):
    stream = LeagueStream(LeagueFactory(public=True).id, None)
    audience.admit(stream, "")
    stream.begin(None)
    append_changes(stream.league_id, "settings")
    let_it_run_until(lambda: b"event: change" in b"".join(stream.news()))


def test_a_players_stream_that_falls_behind_forgets_no_turn():
    ada = sign_up()
    stream = PlayerStream(Caller(UUID(ada.id)))
    assert len(list(stream.opening())) == 1
    first, second = (Update.of(read_match(UUID(ada.create().id))) for _ in range(2))
    for update in [first, *[second] * MOST_WAITING]:
        stream.offer(update)
    assert b"".join(stream.news()).count(b"event: turn") == 2
