"""Who may see a league, and who may do what in it. Nothing else decides either.

A public league is seen by anyone, and a private one by its members, active or suspended. To anyone
else a private league does not exist, nor do its matches, variants and members. Only members see
its Three Man, references and reasons. A key opens some of its pages, as to an outsider.
"""

from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.crypto import constant_time_compare, salted_hmac

from games.leagues.problems import NO_SUCH_LEAGUE
from games.models import League, Match, Membership, Variant
from games.models.match import MatchQuerySet
from games.models.sharing_key import SharingKey
from games.rules.registry import GAMES
from players.core.caller import Caller
from players.core.db import prepared
from players.core.db.batches import shared_rows
from players.core.problems import Forbidden, NotFound
from players.models import Player

#: The games that anyone may see in a public league. How much people drank is for members.
PUBLIC_GAMES = [game.key for game in GAMES.values() if not game.private]


def visible_leagues(viewer_id: UUID | None) -> QuerySet[League]:
    """The rule. `_visit` and `shut_out` say it again for speed, and a test holds them to it."""
    return League.objects.filter(Q(public=True) | Q(id__in=_leagues_of(viewer_id)))


def may_see(viewer_id: UUID | None, league_id: int | None) -> bool:
    """What belongs to no league is for anyone."""
    return league_id is None or visible_leagues(viewer_id).filter(id=league_id).exists()


def visible_variants(viewer_id: UUID | None) -> QuerySet[Variant]:
    return Variant.objects.filter(_is_visible("league", viewer_id))


def visible_matches(viewer_id: UUID | None) -> MatchQuerySet:
    """Those that may be read by whoever has their ids."""
    return Match.objects.filter(_is_visible("league", viewer_id))


def listed_matches(viewer_id: UUID | None) -> MatchQuerySet:
    """Those that may be shown to someone who did not ask for them by id.

    Not a private league's house rules, even in a casual match, nor who drinks in any league.
    """
    return visible_matches(viewer_id).filter(
        Q(league=None) | Q(game__in=PUBLIC_GAMES) | Q(league__in=_leagues_of(viewer_id)),
        _is_visible("variant__league", viewer_id),
    )


def listed_leagues(viewer_id: UUID | None) -> QuerySet[League]:
    """With those that the viewer waits to be let into, whose names the join code has shown them."""
    applied = Membership.objects.filter(player=viewer_id, status=Membership.Status.PENDING)
    return visible_leagues(viewer_id) | League.objects.filter(id__in=applied.values("league"))


def may_see_player(viewer_id: UUID | None, player: Player) -> bool:
    """A member with no account has the roster's name for their own, so it is the league's to show.

    Once such a member is merged into another, theirs is the roster's name for that other, which a
    league may keep from outsiders.
    """
    if player.kind != Player.Kind.MEMBER:
        return True
    shown = Q(merged_into=None) | Q(league__shows_roster_names=True)
    return player.memberships.filter(
        shown | Q(league__in=_leagues_of(viewer_id)), league__in=visible_leagues(viewer_id)
    ).exists()


def opens_with_key(league: League, opens: SharingKey.Opens, key: str) -> bool:
    """For pages, which take no token. A public league needs no key."""
    if league.public:
        return True
    kept = league.sharing_keys.filter(opens=opens).first()
    return kept is not None and constant_time_compare(key, kept.key)


def sheet_key(variant: Variant) -> str | None:
    """The key to a variant's printed sheets, or None if they are for anyone.

    Renewing the key to the league's pages renews this one too.
    """
    if variant.league is None or variant.league.public:
        return None
    renewed = variant.league.sharing_keys.filter(opens=SharingKey.Opens.PAGES, renewed=True)
    whose = ":".join([f"{variant.pk}:{variant.league_id}", *renewed.values_list("key", flat=True)])
    return salted_hmac("variant sheets", whose, algorithm="sha256").hexdigest()[:32]


def may_open_sheets(variant: Variant, key: str, user: Any) -> bool:
    """An organiser who is signed in to the admin needs no key."""
    if (needed := sheet_key(variant)) is None or constant_time_compare(key, needed):
        return True
    return user.is_staff and may(Actor.of_user(user), Power.ORGANISE, variant.league_id)


def shut_out(readers: Collection[tuple[int, UUID | None]]) -> set[tuple[int, UUID | None]]:
    """Of these pairs of a league and a viewer, those that fail the rule, in two statements."""
    leagues = League.objects.filter(id__in={league_id for league_id, _ in readers})
    private = set(leagues.filter(public=False).values_list("id", flat=True))
    doubted = {(league_id, viewer_id) for league_id, viewer_id in readers if league_id in private}
    viewers = {viewer_id for _, viewer_id in doubted if viewer_id}
    members = Membership.objects.admitted().filter(league__in=private, player__in=viewers)
    return doubted.difference(members.values_list("league", "player"))


def _leagues_of(viewer_id: UUID | None) -> QuerySet[Membership, Any]:
    return Membership.objects.leagues_of(viewer_id)


def _is_visible(league: str, viewer_id: UUID | None) -> Q:
    return Q(**{league: None}) | Q(**{f"{league}__in": visible_leagues(viewer_id)})


@dataclass(frozen=True)
class Visit:
    """A league, as one reader may see it."""

    league: League
    #: True for its organisers too.
    is_member: bool

    def matches(self) -> MatchQuerySet:
        matches = Match.objects.filter(league=self.league)
        return matches if self.is_member else matches.filter(game__in=PUBLIC_GAMES)


# Every viewer of the standings comes through here after each result, so these are prepared.
FIELDS = [field.attname for field in League._meta.concrete_fields]
LEAGUE = f"SELECT {', '.join(FIELDS)} FROM games_league WHERE"
IS_MEMBER = """
    SELECT true FROM games_membership
    WHERE league_id = %s AND player_id = %s AND status IN ('active', 'suspended')
"""


def visit_by_slug(slug: str, viewer_id: UUID | None) -> Visit:
    return _visit(f"{LEAGUE} slug = %s", slug, viewer_id)


def visit_by_id(league_id: int, viewer_id: UUID | None) -> Visit:
    return _visit(f"{LEAGUE} id = %s", league_id, viewer_id)


def _visit(sql: str, key: str | int, viewer_id: UUID | None) -> Visit:
    if found := shared_rows(sql, key):
        league = League.from_db("default", FIELDS, found[0])
        is_member = bool(viewer_id and prepared.rows(IS_MEMBER, [league.id, viewer_id]))
        if is_member or league.public:
            return Visit(league, is_member)
    raise NotFound(NO_SUCH_LEAGUE)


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
    #: The token, if it is a limited one without the scope `manage`. Such a token has no power.
    limited: Caller | None = None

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
        return cls(player_id=caller.id, limited=None if caller.has_scope("manage") else caller)


OPERATOR = Actor.operator("the operator")


def leagues_run_by(actor: Actor) -> QuerySet[League]:
    if actor.runs_the_server:
        return League.objects.all()
    if actor.user_id:
        organised = League.organisers.through.objects.filter(user=actor.user_id)
        return League.objects.filter(id__in=organised.values("league"))
    if actor.player_id and not actor.limited:
        managed = Membership.objects.managers().filter(player=actor.player_id)
        return League.objects.filter(id__in=managed.values("league"))
    return League.objects.none()


def may(actor: Actor, power: Power, league_id: int | None = None) -> bool:
    if actor.runs_the_server:
        return True
    if actor.limited:
        return False
    if league_id is None or power > (Power.ORGANISE if actor.user_id else Power.MANAGE):
        return False
    if actor.player_id and power == Power.KEEP_SCORE:
        scorekeepers = Membership.objects.scorekeepers()
        return scorekeepers.filter(league=league_id, player=actor.player_id).exists()
    return leagues_run_by(actor).filter(id=league_id).exists()


def check_may(by: Actor, power: Power, league_id: int | None = None) -> None:
    if by.limited:
        by.limited.check_scope("manage")
    if not may(by, power, league_id):
        raise Forbidden(REFUSALS[power])


def check_may_change(by: Actor, *members: Membership) -> None:
    """For one who may manage the league: managers, themselves included, are beyond them."""
    for member in members:
        if member.manages and not may(by, Power.ORGANISE, member.league_id):
            raise Forbidden(f"{member} is a manager, whom only an organiser changes, in the admin.")
