from uuid import uuid4

import pytest

from games.live.audience import Audience
from games.live.match_stream import MatchStream
from players.core.problems import Unavailable


def test_streams_leave_some_of_a_workers_connections_to_requests(settings):
    settings.WORKER_CONNECTIONS = 20
    audience = Audience()
    for _ in range(18):
        audience.admit(MatchStream(uuid4(), None), "192.0.2.1")
    with pytest.raises(Unavailable):
        audience.admit(MatchStream(uuid4(), None), "192.0.2.2")


def test_a_stream_that_has_closed_leaves_nothing_behind():
    audience, stream = Audience(), MatchStream(uuid4(), None)
    audience.admit(stream, "192.0.2.1")
    audience.remove(stream)
    assert vars(audience) == vars(Audience())
