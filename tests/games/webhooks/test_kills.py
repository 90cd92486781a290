"""Play goes on while the server and the job process are killed, and half the deliveries fail."""

import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random
from types import SimpleNamespace

from games.leagues.access import OPERATOR
from games.leagues.members.managers import create_league_token
from games.models import Event
from games.models.webhook import WebhookDelivery
from tests.faults.test_kills_and_restarts import Persistent
from tests.games.leagues.club import Club
from tests.games.webhooks.receiver import skip_the_waits
from tests.support.api import Client
from tests.support.environment import environment_with
from tests.support.server import TREY, wait_until

SETTINGS = {"TREY_WEBHOOK_NETWORKS": "127.0.0.1", "TREY_WEBHOOK_TIMEOUT": 1}


def test_every_event_and_change_arrives_in_order(start_server, orm_database_url, new_receiver):
    server, rng, club = start_server(DATABASE_URL=orm_database_url, **SETTINGS), Random(18), Club()
    seats = [{"player": str(club[name].player_id)} for name in ("Ada", "Bo")]
    bot = Persistent(SimpleNamespace(servers=[server]), Random(1))
    bot.token = create_league_token(club.league, "Bot", OPERATOR)[1]
    hook, before = new_receiver(), club.league.changes.count()
    hook.register(Client(bot.token, server=server))
    calm, tables, workers = threading.Event(), [], []

    def start_a_worker():
        workers.append(subprocess.Popen([*TREY, "worker"], env=environment_with(server.settings)))

    def play():
        while not calm.wait(0.02):
            if not tables or tables[-1].match["status"] != "playing":
                tables.append(bot.create(seats=seats, league=club.slug))
            elif tables[-1].play_out(most=1).match["version"] > 12:
                tables[-1].move("leave", seat=0)

    def answer(message):
        """The first worker dies with a delivery in hand, which it cannot know was taken."""
        if len(hook.tried) >= fatal and workers[0].poll() is None:
            workers[0].kill()
            return 200
        return rng.choice([200, 500])

    def without_waits(condition):
        return wait_until(lambda: skip_the_waits() or condition())

    fatal, hook.answer = rng.randint(5, 15), answer
    try:
        start_a_worker()
        with ThreadPoolExecutor(1) as pool:
            playing = pool.submit(play)
            try:
                without_waits(lambda: workers[0].poll() is not None)
                server.kill()
                start_a_worker()
                server.start()
                enough = len(tables) + 2
                without_waits(lambda: len(tables) >= enough or playing.done())
            finally:
                calm.set()
            playing.result()
        logs = [list(range(1, Event.objects.filter(match=each.id).count() + 1)) for each in tables]
        logs.append(list(range(before + 1, club.league.changes.count() + 1)))

        def arrived():
            heard = [*map(hook.numbers, tables), [change["number"] for change in hook.changes()]]
            return [list(dict.fromkeys(numbers)) for numbers in heard]

        without_waits(lambda: [*map(len, arrived())] == [*map(len, logs)])
        without_waits(lambda: not WebhookDelivery.objects.filter(status="pending").exists())
        assert arrived() == logs
        assert len(hook.tried) > len(hook.taken) > len({each["id"] for each in hook.taken})
    finally:
        for worker in workers:
            worker.kill()
            worker.wait()
