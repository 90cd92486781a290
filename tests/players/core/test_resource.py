"""DRF's own mechanisms work in a Resource."""

import gc
import json
import weakref

import pytest
from django.urls import URLResolver, get_resolver
from rest_framework import exceptions
from rest_framework.permissions import AllowAny, BasePermission
from rest_framework.response import Response
from rest_framework.test import APIRequestFactory

from games.api.leagues.sealed_answers import idempotent_and_sealed
from games.api.moves import Moves
from games.api.tournaments.rounds import Rounds
from games.api.tournaments.tournaments import Tournaments
from games.api.variants import Variants
from players.api.idempotent import idempotent
from players.core.api.answers import reply
from players.core.api.base import Resource
from tests.support.api import refusal


class Nobody(BasePermission):
    def has_permission(self, request, view):
        return False


def answer_of(permission, outcome, token=None):
    class View(Resource):
        permission_classes = [permission]

        def list(self, request):
            if isinstance(outcome, Exception):
                raise outcome
            return Response(outcome)

    headers = {"Accept": "text/html"} | ({"Authorization": f"Bearer {token}"} if token else {})
    response = View.as_view({"get": "list"})(APIRequestFactory().get("/", headers=headers))
    if isinstance(response, Response):
        response.render()
    return response.status_code, json.loads(response.content)


def test_a_view_that_denies_everyone_denies_everyone(ada):
    assert answer_of(Nobody, {})[0] == 401
    status, problem = answer_of(Nobody, {}, ada.token)
    assert (status, problem["code"]) == (403, "forbidden")


def test_a_plain_response_is_rendered():
    assert answer_of(AllowAny, {"dice": [3, 3]}) == (200, {"dice": [3, 3]})


@pytest.mark.parametrize(
    ("error", "status", "code"),
    [
        (exceptions.NotFound(), 404, "not_found"),
        (exceptions.ValidationError({"seat": ["Too high."]}), 422, "invalid"),
        (exceptions.Throttled(3), 429, "rate_limited"),
    ],
)
def test_drfs_own_errors_become_problems(error, status, code):
    answered, problem = answer_of(AllowAny, error)
    assert (answered, problem["code"]) == (status, code)


def test_a_view_is_freed_without_the_cycle_collector():
    views = []

    class View(Resource):
        permission_classes = [AllowAny]

        def list(self, request):
            views.append(weakref.ref(self))
            return reply({})

    gc.disable()
    try:
        View.as_view({"get": "list"})(APIRequestFactory().get("/"))
        assert [view() for view in views] == [None]
    finally:
        gc.enable()


def actions(patterns):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from actions(each.url_patterns)
        elif name := getattr(each.callback, "actions", {}).get("post"):
            yield each.callback.cls, name


def test_every_post_takes_an_idempotency_key():
    wrappers = {each(print).__code__ for each in (idempotent, idempotent_and_sealed)}
    plain = {
        (view, name)
        for view, name in actions(get_resolver().url_patterns)
        if getattr(view, name).__code__ not in wrappers
    }
    moves = {"roll", "keep", "leave", "give", "crown", "react", "call", "hand_out", "foul"}
    # A draw takes its key once the search is over, so that no transaction waits for that.
    # A preview changes nothing.
    others = {(Rounds, "create"), (Tournaments, "schedule"), (Variants, "preview")}
    assert plain == {(Moves, name) for name in moves} | others


def test_a_browser_is_told_what_it_needs(ada, anyone):
    table = ada.create()
    first = anyone.get(table.path, {"Origin": "https://example.org"})
    assert "Date" in first.headers["Access-Control-Expose-Headers"].split(", ")
    again = anyone.get(table.path, {"If-None-Match": first.headers["ETag"]})
    assert again.status_code == 304
    assert again.headers["Cache-Control"] == first.headers["Cache-Control"]
    options = anyone.request("OPTIONS", "/variants")
    assert refusal(options) == (405, "method_not_allowed")
    assert options.headers["Allow"] == "GET, HEAD"
