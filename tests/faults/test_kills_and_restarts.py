"""Clients play on, retrying under their keys, while servers die and PostgreSQL restarts."""

import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from random import Random

import requests

from games.rules.verify import verify
from tests.support.api import Client, Table, sign_up
from tests.support.server import wait_until
from tests.support.streams import Reader, events_in

SEED = 6
PLAYERS = 4


class Persistent(Client):
    """Sends each POST to either server until it is answered, and now and then once more."""

    def __init__(self, site, rng):
        account = sign_up(server=site.servers[0])
        super().__init__(account.token, account.id, account.server)
        self.servers, self.rng, self.retries = site.servers, rng, 0
        #: Every event in the answers that it got, by match.
        self.answered = {}

    def post(self, path, body=None, headers=None):
        key = {"Idempotency-Key": str(uuid.uuid4())}
        answer = self.until_answered(path, body, key)
        if self.rng.random() < 0.1:
            assert self.until_answered(path, body, key).content == answer.content
        assert answer.ok, answer.content
        self.answered.setdefault(answer.json()["id"], []).extend(answer.json()["events"])
        return answer

    def until_answered(self, path, body, key):
        def attempt():
            self.server = self.rng.choice(self.servers)
            with suppress(requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
                response = self.request("POST", path, body, key)
                if "Retry-After" not in response.headers:
                    return [response]
            self.retries += 1
            return None

        return wait_until(attempt)[0]


def play(client, first, calm):
    table = first
    while not calm.is_set():
        if table.match["status"] != "playing":
            table = client.create(rules={"target": 1})
        table.play_out(seed=client.rng.random(), most=1)
        time.sleep(client.rng.uniform(0, 0.02))
    if table.match["status"] == "playing":
        table.move("finish")


def follow(site, table, rng):
    """As a browser does: from the last id, until it is told that there is no more."""
    frames, deadline = [], time.monotonic() + 120
    while time.monotonic() < deadline:
        server, last = rng.choice(site.servers), frames[-1].id if frames else 0
        with (
            suppress(OSError, HTTPException),
            Reader(server, f"{table.path}/stream", last_event_id=last) as reader,
        ):
            if reader.status == 204:
                break
            frames += reader.rest() if reader.status == 200 else []
        time.sleep(0.05)
    return events_in(frames)


def wreak_havoc(site, rng, moves_made):
    faults = [*(server.kill for server in site.servers), site.cluster.stop, site.crash_postgres]
    for fault in [*rng.sample(faults, len(faults)), lambda: None]:
        enough = moves_made() + rng.randint(20, 60)
        wait_until(lambda enough=enough: moves_made() >= enough)
        fault()
        site.bring_up()


def test_every_answered_move_is_there_exactly_once_and_every_match_verifies(site):
    rng, calm = Random(SEED), threading.Event()
    clients = [Persistent(site, Random(rng.random())) for _ in range(PLAYERS)]
    # The first match is long enough to be followed through every fault.
    tables = [each.create(rules={"target": 1 if i else 20}) for i, each in enumerate(clients)]

    def moves_made():
        for player in players:
            assert not player.done(), player.result()
        return sum(len(events) for each in clients for events in [*each.answered.values()])

    with ThreadPoolExecutor(PLAYERS + 1) as threads:
        players = [threads.submit(play, *pair, calm) for pair in zip(clients, tables, strict=True)]
        follower = threads.submit(follow, site, tables[0], Random(rng.random()))
        try:
            wreak_havoc(site, rng, moves_made)
        finally:
            calm.set()
    for player in players:
        player.result()

    assert sum(each.retries for each in clients) > 0
    assert follower.result() == tables[0].events()
    for client in clients:
        matches = client.all("/matches")
        assert {match["id"] for match in matches} == client.answered.keys()
        for match in matches:
            export = Table(client, match).read("/export")
            assert export["events"] == client.answered[match["id"]]
            assert verify(export).events == match["version"]
