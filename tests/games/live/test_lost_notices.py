"""Streams in this process, when no notice comes."""

from datetime import timedelta
from uuid import UUID

import gevent
import pytest
from django.db import connection

from games.live import listener
from games.live.audience import Audience
from games.live.dispatcher import Dispatcher
from games.live.league_stream import LeagueStream
from games.live.player_stream import PlayerStream
from games.matches.store.league_changes import append_changes
from games.models import Match
from players.core.caller import Caller
from tests.games.live.test_the_listener import let_it_run_until, watch
from tests.support.api import sign_up
from tests.support.factories import LeagueFactory
from tests.support.streams import frames_in

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def spawn(settings):
    settings.STREAM_CHECK_SECONDS = 0.04
    running = []
    yield lambda *loops: running.extend(map(gevent.spawn, loops))
    gevent.killall(running)


@pytest.fixture
def dispatcher(spawn):
    dispatcher = Dispatcher(Audience())
    spawn(dispatcher.run)
    return dispatcher


@pytest.fixture
def verdicts():
    found = []

    def note(deaf, **_):
        found.append(deaf)

    listener.hearing_tested.connect(note)
    yield found
    listener.hearing_tested.disconnect(note)


def opened(stream):
    list(stream.opening())
    return stream


def own_stream(dispatcher, client):
    stream = PlayerStream(Caller(UUID(client.id)))
    dispatcher.audience.admit(stream, "")
    return opened(stream)


def next_frames(stream):
    frames = []
    let_it_run_until(lambda: frames.extend(frames_in(stream.news())) or frames)
    return frames


def test_a_move_reaches_its_matchs_stream(dispatcher):
    table = sign_up().create()
    stream = opened(watch(dispatcher.audience, table))
    gevent.sleep(0.1)
    table.move("roll")
    event, match = next_frames(stream)
    assert (event.data["type"], match.data) == ("rolled", table.read())


def test_an_invitation_and_a_guests_turn_reach_a_players_stream(dispatcher):
    ada, cy = sign_up(), sign_up("Cy")
    stream = own_stream(dispatcher, cy)
    table = ada.create(seats=[ada.seat, cy.seat])
    assert next_frames(stream) == [("invitation", None, table.read())]
    table = cy.create(seats=[{"guest": "Bo"}, {"guest": "Di"}])
    assert next_frames(stream) == [("turn", None, table.read())]


def test_a_change_reaches_its_leagues_stream(dispatcher):
    stream = LeagueStream(LeagueFactory(public=True).id, None)
    dispatcher.audience.admit(stream, "")
    stream.begin(None)
    append_changes(stream.league_id, "settings")
    assert [frame.data["type"] for frame in next_frames(stream)] == ["settings"]


def test_a_new_deadline_is_sent_once_though_the_version_is_the_same(dispatcher):
    ada = sign_up()
    table = ada.create(rules={"move_seconds": 60})
    before = table.read()
    streams = opened(watch(dispatcher.audience, table)), own_stream(dispatcher, ada)
    gevent.sleep(0.1)
    Match.objects.update(deadline=Match.objects.get().deadline + timedelta(minutes=1))
    for stream in streams:
        (frame,) = next_frames(stream)
        assert frame.data["version"] == before["version"]
        assert frame.data["deadline"] == table.read()["deadline"] != before["deadline"]
    gevent.sleep(0.1)
    assert [frames_in(stream.news()) for stream in streams] == [[], []]


def test_a_damaged_match_silences_no_other(dispatcher):
    damaged, sound = sign_up().create(), sign_up().create()
    _, stream = (opened(watch(dispatcher.audience, table)) for table in (damaged, sound))
    Match.objects.filter(id=damaged.id).update(position={"nonsense": 1})
    sound.move("roll")
    assert next_frames(stream)[-1].data == sound.read()


@pytest.mark.parametrize("database", ["postgres", "no_such_database"])
def test_a_listener_that_hears_nothing_is_noticed_and_so_is_its_recovery(
    dispatcher, spawn, verdicts, settings, caplog, database
):
    pooled = connection.get_connection_params()
    address = {name: pooled[name] for name in ("host", "port", "user") if name in pooled}
    settings.LISTEN_ADDRESS = address | {"dbname": database}
    listening = listener.Listener(dispatcher)
    spawn(listening.run, listening.keep_testing)
    let_it_run_until(lambda: len(verdicts) >= 2)
    assert all(verdicts)
    assert dispatcher.polling
    assert caplog.text.count("TREY_LISTEN_URL") == 1

    settings.STREAM_CHECK_SECONDS, settings.LISTEN_ADDRESS = 0.4, {}
    let_it_run_until(lambda: not verdicts[-1])
    assert not dispatcher.polling


def test_the_listening_address_takes_no_part_of_the_pools(settings, monkeypatch):
    pooler = {"HOST": "pooler", "PORT": 6432, "USER": "pooled", "PASSWORD": "its own"}
    for name, value in pooler.items():
        monkeypatch.setitem(connection.settings_dict, name, value)
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "sslmode", "disable")
    settings.LISTEN_ADDRESS = {"host": "direct", "dbname": "trey"}
    address = listener.listening_address()
    assert address["host"] == "direct"
    assert "connect_timeout" in address
    assert not address.keys() & {"port", "user", "password", "sslmode"}
