"""Every route of a private league and of its matches, tried by those who are not in it."""

import json
import re
from uuid import uuid4

import pytest
from django.apps import apps

from config.http.schema.views import rendered_schema
from games.leagues.members.claims import issue_claim_code
from games.leagues.members.services import add_member
from tests.games.leagues.club import body_of
from tests.support.api import ok
from tests.support.factories import VariantFactory

BODIES = {
    "join": {"code": "WRONG234"},
    "keep": {"positions": [0]},
    "give": {"to": [1]},
    "crown": {"to": 1},
    "free": {"seat": 0},
}


def routes(prefix):
    """From the schema, so that a route added later is walked too."""
    paths = json.loads(rendered_schema("json"))["paths"]
    return [
        (method.upper(), path.removeprefix("/api/v1").rstrip("/"))
        for path, methods in paths.items()
        for method in methods
        if path.startswith(f"/api/v1{prefix}")
    ]


def everything_stored():
    models = apps.get_app_config("games").get_models(include_auto_created=True)
    return {model: sorted(map(str, model.objects.values_list())) for model in models}


def answer(client, method, route, name):
    path = re.sub(r"{\w+}", "0", re.sub(r"{\w+}", name, route, count=1))
    body = BODIES.get(route.rpartition("/")[2], {}) if method == "POST" else None
    response = client.request(method, path, body)
    return response.status_code, response.content


@pytest.fixture
def matches(club):
    club.season()
    ada, bo = club.account("Secret Ada"), club.account("Secret Bo")
    issue_claim_code(club["Secret Cy"], "olga")
    house = VariantFactory(league=club.league, slug="secret-rules")
    waiting = club.create(ada, ada, {"open": True}, variant=house.slug, listed=True)
    finished = club.start(ada, bo)
    finished.move("leave", bo)
    return [waiting, club.start(ada, bo), finished]


def test_a_private_league_answers_exactly_as_one_that_does_not_exist(
    club, open_club, matches, anyone
):
    outsiders = [
        anyone,
        open_club.account("Rival", role="scorekeeper"),
        club.account("Hopeful", status="pending"),
    ]
    before = everything_stored()
    walk = [(route, club.slug, "nowhere") for route in routes("/leagues/{")]
    walk += [(route, "secret-rules", "nowhere") for route in routes("/variants/{")]
    walk += [(route, each.id, str(uuid4())) for route in routes("/matches/{") for each in matches]
    assert len(walk) > 60
    for outsider in outsiders:
        for route, real, unreal in walk:
            found = answer(outsider, *route, real)
            assert found == answer(outsider, *route, unreal), route
            assert found[0] in ((404,) if outsider.token else (401, 404)), (route, found)
    assert everything_stored() == before


def test_no_list_or_statistic_shows_an_outsider_a_private_league(club, matches, di):
    assert (
        di.all("/leagues")
        == di.all("/matches/open")
        == di.all(f"/matches?league={club.slug}")
        == []
    )
    assert "secret-rules" not in [variant["slug"] for variant in di.all("/variants")]
    assert ok(di.get(f"/players/{matches[0].host.id}/stats"))["threes"]["matches"] == 0


def test_a_public_league_keeps_three_man_references_and_codes_to_itself(open_club, anyone, di):
    ada = open_club.account("Ada")
    open_club.members["Bo"] = add_member(open_club.league, "Bo", reference="card-77")
    open_club.account("Hopeful", status="pending")
    open_club.result("Ada", "Bo")
    open_club.create(ada, ada, {"guest": "Gus"}, variant="three-man").move("finish")

    def all_that_is_shown(client):
        reads = [route for method, route in routes("/leagues") if method == "GET"]
        answers = (client.get(route.format(slug=open_club.slug)) for route in reads)
        return b"".join(
            body_of(each) if each.streaming else each.content for each in answers
        ).decode()

    to_a_member, to_others = (
        all_that_is_shown(ada),
        all_that_is_shown(anyone) + all_that_is_shown(di),
    )
    for secret in ["three_man", "Gus", "card-77"]:
        assert secret in to_a_member
        assert secret not in to_others
    for secret in [open_club.league.join_code, "Hopeful"]:
        assert secret not in to_a_member + to_others
