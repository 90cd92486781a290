"""A public league to look at, played by birds."""

from collections.abc import Iterator
from datetime import timedelta
from random import Random
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games.leagues.access import OPERATOR
from games.leagues.league_settings import create_league
from games.leagues.members.memberships import add_member
from games.leagues.problems import MembershipConflict
from games.leagues.seasons import create_season
from games.matches.lobby.creation import create_match
from games.matches.lobby.request import MatchRequest, SeatRequest
from games.matches.moves import MoveRequest, make_move
from games.matches.snapshots import read_match
from games.matches.store.league_changes import lock_league
from games.models import League, Membership, Seat, Variant
from games.strategy.bots import BOTS
from players.core.caller import Caller
from players.models import Player

SLUG, VARIANT, SCOREKEEPER = "demo", "demo-first-to-two", "demo-scorekeeper"
WEEKS, MATCHES_A_WEEK = 7, 6
MATCHES = WEEKS * MATCHES_A_WEEK
BIRDS = ["Avocet", "Bittern", "Curlew", "Dunlin", "Egret", "Fulmar", "Gannet", "Heron"]
#: These choose as beginners do, so that the table has a range of accuracy.
BEGINNERS = {"Bittern", "Egret", "Gannet"}


def demo_league() -> League:
    league = League.objects.filter(slug=SLUG).first() or _found()
    if not league.memberships.filter(reference=SCOREKEEPER).exists():
        raise MembershipConflict(f"A league of your own is called {SLUG}. Rename it first.")
    return league


def play_demo(league: League) -> Iterator[int]:
    """Play whichever of its matches are missing, giving the count after each."""
    while (played := _play_next(league)) is not None:
        yield played


@transaction.atomic
def _found() -> League:
    if Variant.objects.filter(slug=VARIANT).exists():
        raise MembershipConflict(f"The demo is here already, as the league that owns {VARIANT}.")
    league = create_league(
        SLUG, OPERATOR, name="Demo League of Birds", public=True, shows_roster_names=True
    )
    today = timezone.localdate(timezone=league.zone)
    create_season(
        league,
        OPERATOR,
        slug="first",
        name="First season",
        starts_on=today - timedelta(weeks=WEEKS),
        ends_on=today + timedelta(weeks=WEEKS),
        minimum_matches=3,
    )
    league.house_variants.add(
        Variant.objects.create(
            slug=VARIANT, name="First to two marks", game="threes", rules={"target": 2}
        )
    )
    # An account with no token: only this command acts for it.
    owl = Player.objects.create(name="Owl")
    league.memberships.create(player=owl, role=Membership.Role.SCOREKEEPER, reference=SCOREKEEPER)
    for bird in BIRDS:
        add_member(league, bird, by=OPERATOR)
    return league


@transaction.atomic
def _play_next(league: League) -> int | None:
    lock_league(league.id)
    number = league.matches.filter(variant__slug=VARIANT, tournament=None).count()
    if number >= MATCHES:
        return None
    birds = birds_of(league)
    table = Random(number).sample(birds, min(len(birds), (2, 3, 3, 2, 4, 3)[number % 6]))
    week, of_the_night = divmod(number, MATCHES_A_WEEK)
    before = timedelta(weeks=WEEKS - 1 - week, minutes=20 * (MATCHES_A_WEEK - of_the_night))
    request = MatchRequest(
        VARIANT,
        [SeatRequest(player=bird.player_id) for bird in table],
        league=SLUG,
        played_at=league.created_at - before,
    )
    play_out(league, create_match(scorekeeper_of(league), request)[0].after.match.id)
    return number + 1


def scorekeeper_of(league: League) -> Caller:
    return Caller(league.memberships.get(reference=SCOREKEEPER).player_id)


def birds_of(league: League) -> list[Membership]:
    return list(league.memberships.seatable().filter(roster_name__in=BIRDS).order_by("id"))


def play_out(league: League, match_id: UUID) -> None:
    host, seats = scorekeeper_of(league), Seat.objects.filter(match=match_id).order_by("number")
    names = seats.values_list("membership__roster_name", flat=True)
    levels = ["easy" if name in BEGINNERS else "steady" for name in names]
    while (snapshot := read_match(match_id)).position and snapshot.awaiting:
        awaited, rules = snapshot.awaiting[0], snapshot.referee.rules
        move = BOTS["threes"].move(levels[awaited.seat], rules, snapshot.position.state, awaited)
        make_move(MoveRequest(match_id, host, move))
