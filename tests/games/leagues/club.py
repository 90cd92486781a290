"""A league to test with.

club = Club()
club.result("Ada", "Bo Cy", "Di")       # Ada won, Bo and Cy shared second; members as needed
club.column("points")                   # {"Ada": 3.0, ...}, best first
"""

from datetime import UTC, datetime
from itertools import count

import pytest
from django.contrib.auth.models import User

from games.leagues.access import OPERATOR, Actor
from games.leagues.filters import Filter
from games.leagues.members.claims import issue_claim_code
from games.leagues.members.memberships import add_member
from games.leagues.results import NewResult, record
from games.leagues.standings.table import standings_of
from games.matches.paper_results import SeatResult
from games.models import Membership, Variant
from players.core.problems import Invalid
from tests.support.factories import LeagueFactory, member_of, tell_the_caches

A_WEDNESDAY = datetime(2024, 3, 6, 20, tzinfo=UTC)


class Club:
    def __init__(self, **fields):
        self.league, self.members, self.numbers = LeagueFactory(**fields), {}, count(1)
        self.slug, self.path = self.league.slug, f"/leagues/{self.league.slug}"

    def __getitem__(self, name):
        """The membership of this name. A new name is added with no account."""
        if name not in self.members:
            self.members[name] = add_member(self.league, name, by=OPERATOR)
        return Membership.objects.get(id=self.members[name].id)

    def account(self, name, **fields):
        """A client for a new member who has an account."""
        client = member_of(self.league, name, **fields)
        self.members[name] = self.league.memberships.get(player=client.id)
        return client

    def actor(self, name, **fields):
        """A new member who has an account, as the services know their token."""
        self.account(name, **fields)
        return Actor(player_id=self[name].player_id)

    def organiser(self, login="olga"):
        user = User.objects.create(username=login, is_staff=True)
        self.league.organisers.add(user)
        return Actor.of_user(user)

    def season(self, starts_on="2024-01-01", ends_on="2024-06-30", **fields):
        name = f"s{next(self.numbers)}"
        days = {"starts_on": starts_on, "ends_on": ends_on}
        self.league.seasons.create(slug=name, name=name, **days, **fields)
        tell_the_caches(self.league)
        return self.league.seasons.get(slug=name)

    def result(self, *places, at=A_WEDNESDAY, **totals):
        results = []
        for names in places:
            place = len(results) + 1
            results += [SeatResult(self[name], place, totals.get(name)) for name in names.split()]
        return paper_result(self.league, Variant.objects.get(slug="threes"), results, at)

    def create(self, host, *seats, **fields):
        """A match through the API. A seat is a client, a member's name, or its own JSON."""
        return host.create(seats=[self._seat(seat) for seat in seats], league=self.slug, **fields)

    def start(self, host, other):
        """A running match in which each moves with their own token."""
        table = self.create(host, host, other)
        table.join(other)
        return table

    def claim(self, client, name):
        return client.post(
            f"{self.path}/join", {"code": issue_claim_code(self[name], Actor.operator("organiser"))}
        )

    def column(self, field, season=None):
        return {
            row.player.name: getattr(row, field)
            for row in standings_of(self.league, Filter(season))
        }

    def seats(self, *names):
        """A result in which they came in this order."""
        return [SeatResult(self[name], place) for place, name in enumerate(names, 1)]

    def logged(self, *fields):
        """The corrections, oldest first."""
        lines = self.league.corrections.order_by("id")
        return list(lines.values_list(*fields or ["kind"], flat=len(fields) < 2))

    def _seat(self, seat):
        if isinstance(seat, str):
            return {"player": str(self[seat].player_id)}
        return seat if isinstance(seat, dict) else seat.seat


def paper_result(league, variant, seats, played_at=None, by=OPERATOR, **more):
    return record(league, [NewResult(variant, seats, played_at, **more)], by)[0].match


def body_of(response):
    assert response.status_code == 200
    return b"".join(response.streaming_content)


def refused_at(service, *args, **kwargs):
    """The field at which a service refuses its input."""
    with pytest.raises(Invalid) as refusal:
        service(*args, **kwargs)
    return refusal.value.errors[0].pointer.removeprefix("#/")
