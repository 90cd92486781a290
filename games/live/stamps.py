"""Where everything that is watched stands, in two cheap statements for all the streams."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from players.core.db import prepared

OF_MATCHES = """
    SELECT id::text, NULL, version, deadline FROM games_match
    WHERE id = ANY(string_to_array(%s, ' ')::uuid[])
"""
OF_ACCOUNTS = """
    WITH watched AS (SELECT unnest(string_to_array(%s, ' ')::uuid[]) AS id),
    players AS (
        SELECT id, id AS account FROM watched
        UNION ALL SELECT p.id, p.host_id FROM players_player p JOIN watched w ON w.id = p.host_id
    ),
    at_table AS (
        SELECT s.match_id, p.account FROM games_seat s JOIN players p ON p.id = s.player_id
        UNION ALL SELECT m.id, m.host_id FROM games_match m JOIN watched w ON w.id = m.host_id
    )
    SELECT m.id::text, t.account::text, m.version, m.deadline
    FROM games_match m JOIN at_table t ON t.match_id = m.id
    WHERE m.status IN ('waiting', 'playing')
"""


class Stamp(NamedTuple):
    """A match as its own streams should know it, or as one account's streams should."""

    match_id: str
    account_id: str | None
    version: int
    deadline: datetime | None


def read_stamps(match_ids: Collection[str], account_ids: Collection[str]) -> set[Stamp]:
    asked = (OF_MATCHES, " ".join(match_ids)), (OF_ACCOUNTS, " ".join(account_ids))
    return {Stamp(*row) for sql, ids in asked if ids for row in prepared.rows(sql, [ids])}
