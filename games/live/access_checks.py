"""Ending the streams whose readers may no longer read them."""

import logging
from typing import NoReturn

import gevent
from django.conf import settings
from django.db import InterfaceError, OperationalError, connection

from games.leagues.access import shut_out
from games.live.audience import Audience
from games.live.league_stream import LeagueStream
from games.live.match_stream import MatchStream
from games.live.screen_stream import ScreenStream
from games.matches.snapshots import check_may_read, read_match
from players.core.db import prepared
from players.core.problems import NotFound

logger = logging.getLogger("trey")

REVOKED = """
    SELECT id::text FROM unnest(string_to_array(%s, ' ')::uuid[]) held (id)
    WHERE NOT EXISTS (SELECT FROM players_token WHERE id = held.id)
"""


def keep_checking_access(audience: Audience) -> NoReturn:
    """Each round asks about all the streams together, so idle ones cost next to nothing."""
    while True:
        gevent.sleep(settings.STREAM_CHECK_SECONDS)
        try:
            _end_revoked_streams(audience)
            _end_outsiders_streams(audience)
        except (OperationalError, InterfaceError):
            pass
        except Exception:
            logger.exception("The open streams could not be checked.")
        finally:
            connection.close()


def _end_revoked_streams(audience: Audience) -> None:
    tokens = {stream: str(stream.viewer.token_id) for stream in audience if stream.viewer}
    if tokens:
        revoked = {row[0] for row in prepared.rows(REVOKED, [" ".join(set(tokens.values()))])}
        for stream, token_id in tokens.items():
            if token_id in revoked:
                stream.end()


def _end_outsiders_streams(audience: Audience) -> None:
    """Screens are left out, since each checks its own key."""
    readers = {
        stream: (stream.league_id, stream.viewer.id if stream.viewer else None)
        for stream in audience
        if isinstance(stream, MatchStream | LeagueStream)
        and not isinstance(stream, ScreenStream)
        and stream.league_id
    }
    outsiders = shut_out(readers.values())
    for stream, reader in readers.items():
        if reader in outsiders:
            if isinstance(stream, MatchStream):
                _end_unless_seated(stream)
            else:
                stream.end()


def _end_unless_seated(stream: MatchStream) -> None:
    """An outsider may still have a seat in the match."""
    try:
        check_may_read(read_match(stream.match_id), stream.viewer)
    except NotFound:
        stream.end()
