"""Every route of a league and of its matches, tried by those who have no right to it.

The routes come from the schema, so one that is added later is walked too. It is taken to be for
managers alone until it is listed here.
"""

import json
import re
from dataclasses import dataclass
from datetime import date
from functools import cache
from uuid import uuid4

import pytest
from django.apps import apps
from django.db import transaction

from config.http.schema.views import rendered_schema
from games.api.leagues import base
from games.api.leagues.urls import urlpatterns
from games.leagues import access
from games.leagues.access import OPERATOR
from games.leagues.adjustments import add_adjustment
from games.leagues.members.claims import issue_claim_code
from games.leagues.members.memberships import add_member
from games.models import League
from tests.games.tournaments.night import Night
from tests.support.api import ok
from tests.support.factories import OLGA, VariantFactory

BODIES = {
    "join": {"code": "WRONG234"},
    "keep": {"positions": [0]},
    "give": {"to": [1]},
    "crown": {"to": 1},
    "hand_out": {"to": [1]},
    "foul": {"seat": 0, "cause": "rule"},
    **{name: {"seat": 0} for name in ("free", "invite", "remove")},
    "entrants": {"players": [str(uuid4())]},
    "void": {"reason": "Mine now"},
    "restore": {"reason": "Mine now"},
}
FOR_ANY_READER = {
    *("getLeague", "joinLeague", "listLeagueMembers", "getLeagueMember", "listLeagueMatches"),
    *("listSeasons", "getSeason", "listStandings", "listAdjustments"),
    *("exportLeague", "exportStandings", "exportResults"),
    *("getLeagueStats", "getMemberStats", "exportTurns", "exportTurnsCsv"),
    *("listLeagueChanges", "streamLeague", "createLeagueTicket"),
    "listTournaments",
}
FOR_ANY_READER |= {
    *("getTournament", "listTournamentStandings", "listTournamentRounds", "getTournamentRound")
}
#: tests/games/reports/ tries these, and the routes under /reports, on those with no right.
FOR_MEMBERS = {"listReports", "createReport"}
FOR_SCOREKEEPERS = {"createResult", "markAbsent", "markPresent"}


@dataclass(frozen=True)
class Route:
    id: str
    method: str
    path: str

    def answer(self, client, first, **others):
        """`first` fills the path's first gap, and `others` the rest, by name."""
        path = re.sub(r"{\w+}", first, self.path, count=1).format(**others)
        body = BODIES.get(path.rpartition("/")[2], {}) if self.method != "GET" else None
        response = client.request(self.method, path, body)
        if response.get("Content-Type") == "text/event-stream":
            response.subscription.close()
            return response.status_code, b""
        return response.status_code, response.getvalue()


@cache
def routes(prefix):
    paths = json.loads(rendered_schema("json"))["paths"]
    return [
        Route(each["operationId"], method.upper(), path.removeprefix("/api/v1").rstrip("/"))
        for path, methods in paths.items()
        for method, each in methods.items()
        if path.startswith(f"/api/v1{prefix}")
    ]


def everything_stored():
    models = apps.get_app_config("games").get_models(include_auto_created=True)
    return {model: sorted(map(str, model.objects.values_list())) for model in models}


def things_in(club, name="Secret Cy"):
    """Something real for each gap in a league's paths. A new kind of gap fails until it is here."""
    adjustment = add_adjustment(club[name], -1, date(2024, 3, 6), "Secret reason", OLGA)
    Night(club, "Secret1 Secret2").start()
    player, season = club[name].player_id, club.season().slug
    return {"player": player, "season": season, "id": adjustment.id, "number": 1}


def tournament_of(club):
    return str(club.league.tournaments.get().id)


@pytest.fixture
def matches(club):
    ada, bo = club.account("Secret Ada"), club.account("Secret Bo")
    issue_claim_code(club["Secret Cy"], OLGA)
    house = VariantFactory(league=club.league, slug="secret-rules")
    waiting = club.create(ada, ada, {"open": True}, variant=house.slug, listed=True)
    finished = club.start(ada, bo)
    finished.move("leave", bo)
    return [waiting, club.start(ada, bo), finished]


def shown_to_exist(outsider, walk, things):
    """The routes that answer otherwise for what is hidden than for what is not there."""
    refusals = (404,) if outsider.token else (401, 404)
    return {
        route.id
        for route, real, unreal in walk
        if (found := route.answer(outsider, real, **things))[0] not in refusals
        or found != route.answer(outsider, unreal, **things)
    }


def not_forbidden(client, club, match, things):
    """The routes beyond a member's that do not give this client a 403. What they did is undone."""
    unwalked = FOR_ANY_READER | FOR_MEMBERS
    walk = [(each, club.slug) for each in routes("/leagues/{") if each.id not in unwalked]
    walk += [(each, match.id) for each in routes("/matches/{") if each.id in correcting()]
    in_a_tournament = [each for each in routes("/tournaments/{") if each.id not in FOR_ANY_READER]
    walk += [(each, tournament_of(club)) for each in in_a_tournament]
    assert len(walk) > 15
    passed = set()
    for route, name in walk:
        with transaction.atomic():
            if route.answer(client, name, **things)[0] != 403:
                passed.add(route.id)
            transaction.set_rollback(True)
    return passed, {route.id for route, _ in walk}


def correcting():
    """The operations under /matches that the league's own views serve."""
    return {
        route.id
        for route in routes("/matches/{")
        if any(each.resolve(route.path.removeprefix("/")) for each in urlpatterns)
    }


def test_a_private_league_answers_exactly_as_one_that_does_not_exist(
    club, open_club, matches, anyone
):
    outsiders = [
        anyone,
        open_club.account("Rival", role="scorekeeper", manages=True),
        club.account("Hopeful", status="pending"),
    ]
    things, before = things_in(club), everything_stored()
    walk = [(route, club.slug, "nowhere") for route in routes("/leagues/{")]
    walk += [(route, "secret-rules", "nowhere") for route in routes("/variants/{")]
    walk += [(route, each.id, str(uuid4())) for route in routes("/matches/{") for each in matches]
    walk += [(route, tournament_of(club), str(uuid4())) for route in routes("/tournaments/{")]
    assert len(walk) > 90
    for outsider in outsiders:
        assert shown_to_exist(outsider, walk, things) == set()
    assert everything_stored() == before


def test_only_its_own_managers_run_a_league(club, open_club, matches):
    League.objects.update(public=True)
    things = things_in(club)

    def open_to(client):
        return not_forbidden(client, club, matches[-1], things)[0]

    assert open_to(club.account("Plain")) == set()
    assert open_to(club.account("Keeper", role="scorekeeper")) == FOR_SCOREKEEPERS
    assert open_to(club.account("Banned", manages=True, status="suspended")) == set()
    assert open_to(open_club.account("Rival", manages=True)) == set()
    passed, walked = not_forbidden(club.account("Boss", manages=True), club, matches[-1], things)
    assert passed == walked >= {"voidMatch", "restoreMatch", "amendMatch", "drawRound"}


def test_a_manager_reaches_nothing_of_another_league_through_its_own(club, open_club):
    rival, things = open_club.account("Rival", manages=True), things_in(club)
    before = everything_stored()
    walk = [route for route in routes("/leagues/{") if route.path.count("{") > 1]
    assert {route.answer(rival, open_club.slug, **things)[0] for route in walk} == {404}
    assert everything_stored() == before


def test_the_walks_would_catch_a_leak(club, matches, di, monkeypatch):
    things, plain = things_in(club), club.account("Plain")
    with monkeypatch.context() as careless:
        careless.setattr(base, "check_may", lambda *asked: None)
        assert not_forbidden(plain, club, matches[-1], things)[0] >= {"getLeagueCode"}
    monkeypatch.setattr(base, "visit_by_slug", lambda slug, _: access.visit_by_slug(slug, plain.id))
    walk = [(route, club.slug, "nowhere") for route in routes("/leagues/{")]
    assert shown_to_exist(di, walk, things) >= {"listLeagueChanges", "deleteSeason"}


def test_no_list_or_statistic_shows_an_outsider_a_private_league(club, matches, di):
    assert di.all("/leagues") == di.all("/matches/open") == di.all("/matches") == []
    assert "secret-rules" not in [variant["slug"] for variant in di.all("/variants")]
    assert ok(di.get(f"/players/{matches[0].host.id}/stats"))["threes"]["matches"] == 0


def test_a_public_league_keeps_three_man_references_and_codes_to_itself(open_club, anyone, di):
    ada = open_club.account("Ada")
    open_club.members["Bo"] = add_member(open_club.league, "Bo", reference="card-77", by=OPERATOR)
    open_club.account("Hopeful", status="pending")
    open_club.result("Ada", "Bo")
    drinking = open_club.create(ada, ada, {"guest": "Gus"}, variant="three-man")
    drinking.move("finish")
    things = things_in(open_club, "Bo")

    def all_that_is_shown(client):
        reads = [route for route in routes("/leagues") if route.method == "GET"]
        return b"".join(each.answer(client, open_club.slug, **things)[1] for each in reads).decode()

    to_a_member, to_others = (
        all_that_is_shown(ada),
        all_that_is_shown(anyone) + all_that_is_shown(di),
    )
    for secret in ["three_man", "Gus", "card-77", "Secret reason", drinking.id]:
        assert secret in to_a_member
        assert secret not in to_others
    for secret in [open_club.league.join_code, "Hopeful"]:
        assert secret not in to_a_member + to_others
