"""Ending the streams whose readers may no longer read them."""

import logging
from typing import NoReturn

import gevent
from django.conf import settings
from django.db import InterfaceError, OperationalError, connection

from games.live.audience import Audience
from games.live.league_stream import LeagueStream
from games.live.match_stream import MatchStream
from games.live.screen_stream import ScreenStream
from games.matches.snapshots import check_may_read, read_match
from games.models import League, Membership
from players.core.db import prepared
from players.core.problems import NotFound

logger = logging.getLogger("trey")

REVOKED = """
    SELECT id::text FROM unnest(string_to_array(%s, ' ')::uuid[]) held (id)
    WHERE NOT EXISTS (SELECT FROM players_token WHERE id = held.id)
"""


def keep_watch(audience: Audience) -> NoReturn:
    """Each round asks about all the streams together, so idle ones cost next to nothing."""
    while True:
        gevent.sleep(settings.STREAM_CHECK_SECONDS)
        try:
            _end_the_revoked(audience)
            _end_the_outsiders(audience)
        except (OperationalError, InterfaceError):
            pass
        except Exception:
            logger.exception("The open streams could not be checked.")
        finally:
            connection.close()


def _end_the_revoked(audience: Audience) -> None:
    tokens = {stream: str(stream.viewer.token_id) for stream in audience if stream.viewer}
    if tokens:
        revoked = {row[0] for row in prepared.rows(REVOKED, [" ".join(set(tokens.values()))])}
        for stream, token_id in tokens.items():
            if token_id in revoked:
                stream.end()


def _end_the_outsiders(audience: Audience) -> None:
    streams = [s for s in audience if isinstance(s, MatchStream | LeagueStream)]
    leagues = {s: s.league_id for s in streams if s.league_id and not isinstance(s, ScreenStream)}
    watched = League.objects.filter(id__in=set(leagues.values()))
    private = set(watched.filter(public=False).values_list("id", flat=True))
    viewers = {s.viewer.id for s, league in leagues.items() if s.viewer and league in private}
    admitted = Membership.objects.admitted().filter(league__in=private, player__in=viewers)
    members = set(admitted.values_list("league", "player"))
    for stream, league in leagues.items():
        if league in private and not (stream.viewer and (league, stream.viewer.id) in members):
            if isinstance(stream, MatchStream):
                _end_unless_it_may_read(stream)
            else:
                stream.end()


def _end_unless_it_may_read(stream: MatchStream) -> None:
    try:
        check_may_read(read_match(stream.match_id), stream.viewer)
    except NotFound:
        stream.end()
