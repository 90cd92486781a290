"""Who may see a league, and who may do what in it. Nothing else decides either.

Every viewer of the standings comes through here after each result, so the statements are prepared.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from games.leagues.problems import NO_SUCH_LEAGUE
from games.models import League, Membership
from players.core.db import prepared
from players.core.db.batches import shared_rows
from players.core.problems import Forbidden, NotFound
from players.tokens import Caller


class Power(IntEnum):
    """Whoever has one has those below it."""

    #: A scorekeeper's token: enter a result.
    KEEP_SCORE = 1
    #: A manager's token: settings, seasons, members who are not managers, and corrections.
    MANAGE = 2
    #: An organiser: managers, league tokens, house variants and inviting another organiser.
    ORGANISE = 3
    #: A superuser or the operator: make a league, and appoint or remove its organisers.
    RUN_SERVER = 4


REFUSALS = {
    Power.KEEP_SCORE: "Only the league's scorekeepers and managers may do that. Ask its organiser.",
    Power.MANAGE: "Only the league's managers and organisers may do that. Ask its organiser.",
    Power.ORGANISE: "Only the league's organisers may do that, in the admin.",
    Power.RUN_SERVER: "Only whoever runs this server may do that. Ask them.",
}


@dataclass(frozen=True)
class Actor:
    """An admin account, a token's account, or the operator at the command line."""

    #: For the log. A token has none here, since its account's name can be erased.
    name: str = ""
    user_id: int | None = None
    player_id: UUID | None = None
    runs_the_server: bool = False

    @classmethod
    def operator(cls, name: str) -> "Actor":
        return cls(name, runs_the_server=True)

    @classmethod
    def of_user(cls, user: Any) -> "Actor":
        """Someone who is not signed in, or is shut out, may do nothing."""
        if not user.is_active:
            return cls()
        return cls(user.get_username(), user_id=user.pk, runs_the_server=user.is_superuser)

    @classmethod
    def of_caller(cls, caller: Caller) -> "Actor":
        return cls(player_id=caller.id)


OPERATOR = Actor.operator("the operator")


def leagues_run_by(actor: Actor) -> QuerySet[League]:
    if actor.runs_the_server:
        return League.objects.all()
    if actor.user_id:
        organised = League.organisers.through.objects.filter(user=actor.user_id)
        return League.objects.filter(id__in=organised.values("league"))
    if actor.player_id:
        managed = Membership.objects.managers().filter(player=actor.player_id)
        return League.objects.filter(id__in=managed.values("league"))
    return League.objects.none()


def may(actor: Actor, power: Power, league_id: int | None = None) -> bool:
    if actor.runs_the_server:
        return True
    if league_id is None or power > (Power.ORGANISE if actor.user_id else Power.MANAGE):
        return False
    if actor.player_id and power == Power.KEEP_SCORE:
        scorekeepers = Membership.objects.scorekeepers()
        return scorekeepers.filter(league=league_id, player=actor.player_id).exists()
    return leagues_run_by(actor).filter(id=league_id).exists()


def check_may(by: Actor, power: Power, league_id: int | None = None) -> None:
    if not may(by, power, league_id):
        raise Forbidden(REFUSALS[power])


def check_may_change(by: Actor, *members: Membership) -> None:
    """For one who may manage the league: managers, themselves included, are beyond them."""
    for member in members:
        if member.manages and not may(by, Power.ORGANISE, member.league_id):
            raise Forbidden(f"{member} is a manager, whom only an organiser changes, in the admin.")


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
