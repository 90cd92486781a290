"""Everything that locks leagues, accounts and matches, at once and on the same few rows."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import psycopg
import pytest
from django.core.exceptions import ObjectDoesNotExist
from django.db import connection

from games.leagues.access import OPERATOR, Actor
from games.leagues.corrections import amend, restore, void
from games.leagues.members.claims import issue_claim_code
from games.leagues.members.memberships import approve, suspend
from games.leagues.members.merges import merge, unmerge
from games.leagues.result_seats import results_in
from games.matches.store.league_changes import LOCK_LEAGUE
from games.models import LeagueChange, Match, Membership, Seat
from games.privacy.erasure import erase
from players.core.problems import Problem
from tests.games.leagues.club import Club
from tests.support.api import ok, sign_up
from tests.support.factories import OLGA
from tests.support.server import wait_until

SECONDS, LONGEST = 3, 60
ACCOUNTS = 5


class Night:
    """Two leagues that share their players. Each deed says whether it went through."""

    def __init__(self):
        self.clubs = [Club(), Club()]
        self.clients = [self.newcomer() for _ in range(ACCOUNTS)]

    def newcomer(self):
        client = sign_up()
        for club in self.clubs:
            self.sent(client, f"{club.path}/join", code=club.league.join_code)
        return client

    def sent(self, client, path, method="POST", **body):
        response = client.request(method, path, body or None)
        assert response.status_code != 500, (path, response.content)
        return response.status_code < 300

    def member(self, club, rng):
        return club.league.memberships.get(player=rng.choice(self.clients).id)

    def create(self, club, rng):
        host = rng.choice(self.clients)
        seats = [host.seat, {"open": True}]
        fields = {"variant": "threes", "league": club.slug, "listed": True}
        return self.sent(host, "/matches", seats=seats, **fields)

    def join(self, club, rng):
        match = club.league.matches.filter(status="waiting").latest("created_at")
        return self.sent(rng.choice(self.clients), f"/matches/{match.id}/join")

    def finishing_move(self, club, rng):
        client = rng.choice(self.clients)
        running = club.league.matches.filter(status="playing", seats__player=client.id)
        return self.sent(client, f"/matches/{running.earliest('created_at').id}/leave")

    def void(self, club, rng):
        match = club.league.matches.filter(status="finished").latest("finished_at")
        return (restore if match.voided else void)(match, "Why not", Actor.operator("olga"))

    def amend(self, club, rng):
        match = Match.objects.counted().filter(league=club.league).latest("finished_at")
        return amend(match, results_in(match), "Why not", OLGA)

    def suspend(self, club, rng):
        suspend(member := self.member(club, rng), by=OPERATOR)
        approve(member, by=OPERATOR)
        return True

    def merge(self, club, rng):
        spare = club[f"Spare {rng.random()}"]
        merge(spare, self.member(club, rng), OLGA)
        unmerge(spare, OLGA)
        return True

    def claim(self, club, rng):
        """A new phone takes over, and the old one keeps the other league."""
        at = rng.randrange(ACCOUNTS)
        code = issue_claim_code(club.league.memberships.get(player=self.clients[at].id), OLGA)
        self.clients[at] = phone = self.newcomer()
        return self.sent(phone, f"{club.path}/join", code=code)

    def erase(self, club, rng):
        at = rng.randrange(ACCOUNTS)
        erased = self.sent(self.clients[at], "/players/me", "DELETE")
        self.clients[at] = self.newcomer()
        return erased


DEEDS = {"create": 4, "join": 4, "finishing_move": 3, "suspend": 3}
DEEDS |= dict.fromkeys(["void", "amend", "merge", "claim", "erase"], 1)


@pytest.mark.django_db(transaction=True)
def test_a_mix_of_everything_never_deadlocks(cluster):
    log = cluster.data_folder / "postgres.log"
    logged_before = log.stat().st_size
    night, done, began = Night(), Counter(), time.monotonic()

    def act(seed):
        rng = Random(seed)
        while time.monotonic() - began < (SECONDS if len(done) == len(DEEDS) else LONGEST):
            [deed] = rng.choices(list(DEEDS), list(DEEDS.values()))
            try:
                if getattr(night, deed)(rng.choice(night.clubs), rng):
                    done[deed] += 1
            except (Problem, ObjectDoesNotExist):
                pass
            finally:
                connection.close()

    with ThreadPoolExecutor(8) as threads:
        outcomes = [threads.submit(act, seed) for seed in range(8)]
    assert "deadlock detected" not in log.read_bytes()[logged_before:].decode()
    for outcome in outcomes:
        outcome.result()
    assert done.keys() == DEEDS.keys()
    for club in night.clubs:
        numbers = LeagueChange.objects.filter(league=club.league).values_list("number", flat=True)
        assert sorted(numbers) == list(range(1, len(numbers) + 1))
        holders = Membership.objects.admitted().filter(league=club.league).values("player")
        seats = Seat.objects.filter(match__league=club.league, membership__isnull=False)
        assert not seats.exclude(player__in=holders).exists()


@pytest.mark.django_db(transaction=True)
def test_whoever_waits_for_a_league_holds_no_later_league_account_or_match(postgres):
    """The mix finds a wrong order only by luck. This stops each deed where it would show."""
    club, phone = Club(), sign_up()
    ada, bo = club.account("Ada"), club.account("Bo")
    ending, _ = club.start(ada, bo), club.start(ada, bo)
    waiting, _ = club.create(bo, bo, ada), club.create(bo, bo, ada)
    later = Club()
    later.league.memberships.create(player_id=ada.id)
    later.create(ada, ada, {"open": True})
    result, spare = club.result("Ada", "Bo"), club["Spare"]
    code = {"code": issue_claim_code(club["Bo"], OLGA)}
    deeds = [
        lambda: waiting.join(ada),
        lambda: ending.move("leave", ada),
        lambda: void(result, "Why not", OLGA),
        lambda: restore(result, "Why not", OLGA),
        lambda: amend(result, results_in(result), "Why not", OLGA),
        lambda: merge(spare, club["Ada"], OLGA),
        lambda: unmerge(spare, OLGA),
        lambda: ok(phone.post(f"{club.path}/join", code)),
        lambda: suspend(club["Bo"], by=OPERATOR),
        lambda: erase(club["Ada"].player_id),
    ]
    url = postgres.url(connection.settings_dict["NAME"])
    with ThreadPoolExecutor(1) as thread, psycopg.connect(url) as holder:
        for deed in deeds:
            holder.execute(LOCK_LEAGUE, [club.league.id])
            done = thread.submit(deed)
            thread.submit(lambda: connection.close())
            wait_until(lambda: holder.execute("SELECT FROM pg_locks WHERE NOT granted").rowcount)
            for table in ("games_league", "players_player", "games_match"):
                holder.execute(f"SELECT FROM {table} FOR NO KEY UPDATE NOWAIT")
            holder.commit()
            done.result()
