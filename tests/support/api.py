"""Playing through the API, as a front end would.

    ada = sign_up("Ada")                                # a Client with her token
    table = ada.create(seats=[ada.seat, {"guest": "Bo"}], real_dice=True)
    table.turn(3, 3, 1, 2, 6)                           # the awaited seat rolls and keeps all
    table.play_out()                                    # seeded random moves to the end

A Client calls Django in this process, or, given `server=`, a real server over HTTP.
"""

import json
from random import Random

from django import test

from tests.support.random_play import random_move


class Client:
    def __init__(self, token=None, id=None, server=None):
        self.token, self.id, self.server = token, id and str(id), server

    @property
    def seat(self):
        return {"player": self.id}

    def request(self, method, path, body=None, headers=None):
        """`path` is under /api/v1, or a whole URL. A body of bytes is sent as it is."""
        path = "/api/v1" + path.rpartition("/api/v1")[2]
        sent = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        sent |= {"Content-Type": "application/json", **(headers or {})}
        data = b"" if body is None else body if type(body) is bytes else json.dumps(body).encode()
        if self.server:
            return self.server.request(method, path, headers=sent, data=data)
        return test.Client().generic(method, path, data, sent.pop("Content-Type"), headers=sent)

    def get(self, path, headers=None):
        return self.request("GET", path, headers=headers)

    def post(self, path, body=None, headers=None):
        return self.request("POST", path, body, headers)

    def all(self, path):
        """Every row of a list, page after page."""
        rows = []
        while path:
            page = ok(self.get(path))
            rows, path = rows + page["results"], page["next"]
        return rows

    def limited(self, *scopes):
        """An app that this player has given a limited token."""
        made = ok(self.post("/players/me/tokens", {"label": "An app", "scopes": scopes}), 201)
        app = Client(made["token"], self.id, self.server)
        app.token_id = made["id"]
        return app

    def create(self, variant="threes", seats=None, **fields):
        """By default, for this player and a guest."""
        body = {"variant": variant, "seats": seats or [self.seat, {"guest": "Bo"}], **fields}
        return Table(self, ok(self.post("/matches", body), 201))


def sign_up(name="Ada", server=None):
    player = ok(Client(server=server).post("/players", {"name": name}), 201)
    return Client(player["token"], player["id"], server)


class Table:
    """A match, its latest JSON as `match`, and the clients that can move in it."""

    def __init__(self, host, match):
        self.host, self.match, self.clients = host, match, {}
        self.id, self.join_code = match["id"], match.get("join_code")
        self.path = f"/matches/{self.id}"

    def send(self, name, by=None, headers=None, **body):
        """The response, whatever it is. By default the host sends it."""
        response = (by or self.host).post(f"{self.path}/{name}", body, headers)
        if response.status_code == 200 and response.json()["id"] == self.id:
            self.match = response.json()
        return response

    def move(self, name, by=None, **body):
        """A move that must succeed, by default from the holder of the named or awaited seat."""
        if by is None and self.match["awaiting"] and name not in ("finish", "undo"):
            seat = body.get("seat", self.match["awaiting"][0]["seat"])
            by = self.clients.get(self.match["seats"][seat]["player"]["id"])
        return ok(self.send(name, by, **body))

    def join(self, client, **body):
        self.clients[client.id] = client
        return self.move("join", client, **body)

    def turn(self, *faces):
        """A whole turn of Threes in one throw of real dice."""
        self.move("roll", faces=faces)
        return self.move("keep", faces=faces)

    def play_out(self, seed=0, most=100_000, **chances):
        """Random moves, until the match is over or `most` have been made."""
        rng = Random(seed)
        for _ in range(most):
            if self.match["status"] != "playing":
                break
            name, body = random_move(self.match, rng, **chances)
            self.move(name, **body)
        return self

    def read(self, part=""):
        return ok(self.host.get(self.path + part))

    def events(self):
        return self.host.all(f"{self.path}/events?limit=200")


def ok(response, status=200):
    assert response.status_code == status, response.content
    return response.json()


def refusal(response):
    """The status and code of a problem, which must be well formed."""
    assert response.headers["Content-Type"] == "application/problem+json", response.content
    problem = response.json()
    assert problem["status"] == response.status_code
    assert all(problem[field] for field in ("type", "title", "detail"))
    return response.status_code, problem["code"]


def pointers(response):
    assert refusal(response) == (422, "invalid")
    return [error["pointer"] for error in response.json()["errors"]]
