"""A league as one caller may see it.

Every viewer of the standings comes through here after each result, so the statements are prepared.
"""

from dataclasses import dataclass
from uuid import UUID

from games.leagues.problems import NO_SUCH_LEAGUE
from games.models import League, Membership
from players.core.db import prepared
from players.core.db.batching import shared_rows
from players.core.problems import NotFound

FIELDS = [field.attname for field in League._meta.concrete_fields]
LEAGUE = f"SELECT {', '.join(FIELDS)} FROM games_league WHERE"
MEMBER_STATUS = "SELECT status FROM games_membership WHERE league_id = %s AND player_id = %s"
ADMITTED = (Membership.Status.ACTIVE, Membership.Status.SUSPENDED)


@dataclass(frozen=True)
class Visit:
    league: League
    #: Members see Three Man, references and reasons. Outsiders to a public league do not.
    inside: bool


def visit_by_slug(slug: str, viewer_id: UUID | None) -> Visit:
    return _visit(f"{LEAGUE} slug = %s", slug, viewer_id)


def visit_by_id(league_id: int, viewer_id: UUID | None) -> Visit:
    return _visit(f"{LEAGUE} id = %s", league_id, viewer_id)


def _visit(sql: str, key: str | int, viewer_id: UUID | None) -> Visit:
    """To an outsider, a private league does not exist."""
    if found := shared_rows(sql, key):
        league = League.from_db("default", FIELDS, found[0])
        statuses = prepared.rows(MEMBER_STATUS, [league.id, viewer_id]) if viewer_id else []
        inside = any(status in ADMITTED for (status,) in statuses)
        if inside or league.public:
            return Visit(league, inside)
    raise NotFound(NO_SUCH_LEAGUE)
