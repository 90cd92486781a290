"""Rows for tests. Matches are made by playing them: see `tests.support.api`."""

import factory
from factory.django import DjangoModelFactory

from games.leagues.access import Actor
from games.models import League, LeagueChange, Membership, Variant
from players.models import Player
from players.tokens import issue_token
from tests.support.api import Client

OLGA = Actor.operator("olga")


class PlayerFactory(DjangoModelFactory):
    class Meta:
        model = Player

    name = factory.Sequence(lambda n: f"Player {n}")


class VariantFactory(DjangoModelFactory):
    class Meta:
        model = Variant

    slug = factory.Sequence(lambda n: f"house-{n}")
    name = factory.Sequence(lambda n: f"House rules {n}")
    game = "threes"


class LeagueFactory(DjangoModelFactory):
    class Meta:
        model = League

    slug = factory.Sequence(lambda n: f"league-{n}")
    name = factory.Sequence(lambda n: f"League {n}")


class MembershipFactory(DjangoModelFactory):
    class Meta:
        model = Membership

    league = factory.SubFactory(LeagueFactory)
    player = factory.SubFactory(PlayerFactory)

    @classmethod
    def _create(cls, model_class, **fields):
        member = model_class.objects.create(**fields)
        tell_the_caches(member.league)
        return member


def tell_the_caches(league):
    """After a test has written members, seasons or adjustments behind the services' backs."""
    LeagueChange.objects.create(league=league, type="settings")


def client_of(player, server=None):
    return Client(issue_token(player.id)[1], player.id, server)


def member_of(league, name="Member", server=None, **fields):
    """A client for a new account that belongs to the league."""
    return client_of(MembershipFactory(league=league, player__name=name, **fields).player, server)
