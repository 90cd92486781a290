"""What the walk visits. It fails if a route, a page or a command is left out.

Whatever can simply be read is found in the URLconf. Anything else needs a line here.
"""

import base64
import hashlib
import json
import logging
import socket
import sys
import tempfile
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlencode, urlsplit

from django.conf import settings
from django.contrib.auth.models import User
from django.core.signals import request_started
from django.db import reset_queries
from django.utils.timezone import now

from benchmarks.club import LEAGUE, SEASON, SLUG, new_night, placed, report
from benchmarks.size import sized
from benchmarks.walker import Walker, address_of, every_command, every_route
from config.database import access
from config.serving.static_files import collect
from games.leagues.access import Actor
from games.leagues.exports.downloads import EXPORTS
from games.leagues.organisers import invite_organiser
from games.models import League, OrganiserInvitation, ResultImport, Variant
from tests.support.api import Client, ok, sign_up

#: `footprint` and `reviews` measure the first two, and the third is for developers.
NOT_WALKED = {"trey serve", "trey worker", "trey makemigrations"}
#: The first is `GET /variants/<slug>` for one slug, and a page of our own hides the second.
NOT_WALKED |= {"GET /api/v1/variants/preview", "/admin/games/membership/<path:object_id>/delete/"}
#: It would be a third of a short walk.
NOT_WALKED |= sized(set(), {"trey demo"})
#: Read with nothing cached, as after a correction of the league's first result.
COLD = [
    f"/api/v1{LEAGUE}/standings",
    f"/api/v1{LEAGUE}/stats?season={SEASON}",
    f"/api/v1{LEAGUE}/members/<player>/stats",
    "/admin/games/league/<object_id>/dashboard/",
]
THREE_MAN_MOVES = ("call", "crown", "foul", "give", "hand_out", "react")
ME, PARTY = "/players/me", [{"guest": name} for name in ("Bo", "Eve", "Flo")]


def main() -> None:
    """On a database that holds the club."""
    request_started.disconnect(reset_queries)
    logging.disable(logging.WARNING)
    collect()
    with tempfile.TemporaryDirectory() as folder:
        walk = Itinerary(Path(folder))
        walk.everything()
    missed = {*every_route(), *every_command()} - walk.walker.walked - NOT_WALKED
    faults = walk.faults + [f"{each} is not walked." for each in sorted(missed)]
    if faults:
        sys.exit("\n".join(["Mend benchmarks/itinerary.py:", *faults]))
    print(json.dumps(walk.walker.costs))


class Itinerary:
    def __init__(self, folder: Path) -> None:
        self.folder, self.walker, self.league = folder, Walker(), League.objects.get(slug=SLUG)
        token = self.walker.command("league_token", SLUG, "Walker").split()[-1]
        self.manager, self.ada, self.cy = Client(token, server=self.walker), *self.newcomers(2)
        rows = ok(self.manager.get(f"{LEAGUE}/standings"))["results"]
        self.players = [row["player"]["id"] for row in rows]
        self.faults: list[str] = []
        #: For the parameters of addresses, as `address_of` takes them.
        self.values: dict[str, object] = {"slug": SLUG, "season": SEASON, "variants": "threes"}

    def everything(self) -> None:
        self.members()
        self.results()
        self.lobbies_and_moves()
        self.between_nights()
        self.a_night()
        self.an_account()
        self.an_app()
        self.commands()
        self.an_organiser()
        self.all_that_is_read()
        self.endings()

    def newcomers(self, count: int) -> list[Client]:
        return [sign_up(f"Newcomer {n}", self.walker) for n in range(count)]

    def members(self) -> None:
        """Ada claims the leader, so her account has a career."""
        manager, (leader, one, other) = self.manager, self.players[:3]
        claim = do(manager, f"POST {LEAGUE}/members/{leader}/claim-code")["claim_code"]
        do(self.ada, f"POST {LEAGUE}/join", code=claim)
        self.players[0] = self.ada.id
        do(manager, f"POST {LEAGUE}/code")
        do(self.cy, f"POST {LEAGUE}/join", code=do(manager, f"GET {LEAGUE}/code")["code"])
        twin = do(manager, f"POST {LEAGUE}/members", name="Twin")["player"]["id"]
        report(manager, [twin, other])
        do(manager, f"POST {LEAGUE}/members/{twin}/merge", into=one)
        do(manager, f"POST {LEAGUE}/members/{twin}/unmerge")
        do(manager, f"PATCH {LEAGUE}/members/{twin}", name="No twin")
        slip = do(manager, f"POST {LEAGUE}/members", name="A slip")["player"]["id"]
        do(manager, f"POST {LEAGUE}/members/{slip}/claim-code")
        do(manager, f"DELETE {LEAGUE}/members/{slip}")
        do(manager, f"PATCH {LEAGUE}", name="The Club")
        days = {"starts_on": "2001-01-01", "ends_on": "2001-12-31"}
        do(manager, f"POST {LEAGUE}/seasons", slug="old", name="Old", **days)
        do(manager, f"PATCH {LEAGUE}/seasons/old", points=[5, 2])
        do(manager, f"DELETE {LEAGUE}/seasons/old")
        penalty = {"player": one, "points": -1, "on": str(now().date()), "reason": "Late."}
        wrong, right = (do(manager, f"POST {LEAGUE}/adjustments", **penalty) for _ in range(2))
        do(manager, f"DELETE {LEAGUE}/adjustments/{wrong['id']}")
        member = self.league.memberships.get(player=self.ada.id).id
        self.values |= {"player": self.ada.id, "players": self.ada.id, "membership": member}
        self.values |= {"adjustment_id": right["id"]}

    def results(self) -> None:
        manager, four = self.manager, self.players[:4]
        match = report(manager, four)
        do(manager, f"POST {match}/void", reason="Twice.")
        do(manager, f"POST {match}/restore", reason="Once.")
        do(manager, f"POST {match}/amend", reason="Upside down.", results=placed(four[::-1]))

    def lobbies_and_moves(self) -> None:
        ada, cy = self.ada, self.cy
        asked = {"variant": "threes", "seats": [ada.seat, *[{"open": True}] * 3]}
        do(ada, "POST /matches/check", **asked)
        do(ada, "POST /variants/preview", game="three_man")
        lobby = ada.create(**asked, rules={"target": 1})
        lobby.join(cy, code=do(ada, f"GET {lobby.path}/code")["join_code"])
        lobby.move("free", ada, seat=1)
        do(cy, "POST /matches/join", code=do(ada, f"GET {lobby.path}/code")["join_code"])
        lobby.move("start", ada)
        while "keep" not in lobby.match["awaiting"][0]["actions"]:
            lobby.move("roll")
        for part in ("advice", "stream"):
            do(ada, f"GET {lobby.path}/{part}")
        do(ada, f"POST {lobby.path}/ticket")
        lobby.play_out()
        do(ada, f"POST {lobby.path}/rematch")
        self.values |= dict.fromkeys(("matches", "match"), lobby.id)
        self.a_party()

    def a_party(self) -> None:
        rules = {"fouls": "drink", "table": {"1:2": ["hand_out"]}}
        seats = [self.ada.seat, self.cy.seat, *PARTY]
        party = self.ada.create("three-man", seats, seed="walk", rules=rules, late_arrivals=True)
        party.join(self.cy)
        moves = {f"POST /api/v1/matches/<id>/{name}" for name in THREE_MAN_MOVES}
        for seed in range(100):
            if moves - self.walker.walked:
                party.play_out(seed, most=10, calls=0.2)
        party.move("leave", self.cy, seat=1)
        party.move("remove", self.ada, seat=2)
        party.move("invite", self.ada, seat=1)
        party.move("finish")
        self.ada.create(real_dice=True).play_out(most=1).move("undo")

    def between_nights(self) -> None:
        ada, cy, manager = self.ada, self.cy, self.manager
        do(manager, f"PATCH {LEAGUE}", member_reports=True)
        for answer in ("confirm", "reject", None):
            result = {"variant": "threes", "results": placed([ada.id, cy.id])}
            sent = do(ada, f"POST {LEAGUE}/reports", **result)["id"]
            if answer:
                do(cy, f"POST /reports/{sent}/{answer}")
        fixtures, closes_at = new_night(manager, self.players[:20], 3), now() + timedelta(weeks=1)
        do(
            manager,
            f"POST {fixtures}/schedule",
            first_closes_at=closes_at.isoformat(),
            every_days=7,
        )
        self.values |= dict.fromkeys(("reports", "report_id"), sent)

    def a_night(self) -> None:
        """Left in its second round, as tonight's."""
        manager, players = self.manager, self.players[:20]
        night = new_night(manager, players[:-1], rounds=3)
        first, last = f"{night}/rounds/1", players[-1]
        do(manager, f"PATCH {night}", name="Tonight")
        do(manager, f"POST {night}/entrants", players=[last])
        do(manager, f"POST {night}/rounds")
        do(manager, f"DELETE {first}")
        tables = [each["players"][::-1] for each in do(manager, f"POST {night}/rounds")["tables"]]
        do(manager, f"PATCH {first}", tables=tables)
        started = do(manager, f"POST {first}/start")
        do(manager, f"POST {first}/absent", players=[last])
        do(manager, f"POST {first}/present", players=[last])
        self.walker.aside = ", at a table"
        for table in started["tables"]:
            match = report(manager, table["players"], table=table["id"])
        self.walker.aside = ""
        do(manager, f"DELETE {night}/entrants/{last}")
        for ending in ("finish", "reopen", "cancel", "reopen"):
            do(manager, f"POST {night}/{ending}")
        do(manager, f"POST {night}/rounds")
        table = do(manager, f"POST {night}/rounds/2/start")["tables"][0]
        self.values |= dict.fromkeys(("tournaments", "tournament_id"), night.split("/")[-1])
        self.values |= {"number": 2, "table_id": table["id"], "match_id": match.split("/")[-1]}

    def an_account(self) -> None:
        ada, manager = self.ada, self.manager
        do(ada, f"PATCH {ME}", name="Ada")
        guest = ada.all(f"{ME}/guests")[0]["id"]
        do(ada, f"PATCH /players/{guest}", name="Bob")
        do(ada, f"POST /players/{guest}/promote")
        do(ada, f"POST {ME}/device-code")
        do(ada, "POST /players/recover", code=do(ada, f"POST {ME}/recovery-code")["code"])
        do(ada, f"DELETE {ME}/tokens/{do(ada, f'POST {ME}/tokens')['id']}")
        do(ada, f"DELETE {ME}/tokens")
        do(ada, f"POST {ME}/ticket")
        do(ada, f"POST {LEAGUE}/ticket")
        # No job process runs, so nothing is sent to it.
        with socket.create_server(("127.0.0.1", 0)) as receiver:
            url = f"http://127.0.0.1:{receiver.getsockname()[1]}/"
        gone, kept = (do(manager, f"POST {ME}/webhooks", url=url)["id"] for _ in range(2))
        do(manager, f"DELETE {ME}/webhooks/{gone}")
        webhook = f"{ME}/webhooks/{kept}"
        do(manager, f"POST {webhook}/enable")
        delivery = do(manager, f"POST {webhook}/test")["id"]
        do(manager, f"POST {webhook}/deliveries/{delivery}/resend")
        for path in (webhook, f"{webhook}/deliveries"):
            do(manager, f"GET {path}")
        self.values["webhook_id"] = kept

    def an_app(self) -> None:
        verifier, app = "v" * 43, {"client_id": "An app", "redirect_uri": "https://app.example/"}
        digest = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest())
        challenge = {"code_challenge": digest[:-1].decode(), "code_challenge_method": "S256"}
        query = urlencode({**app, **challenge, "response_type": "code", "scope": "play"})
        self.page("GET", f"/oauth/authorize?{query}")
        answer = do(self.ada, f"POST {ME}/authorizations", query=query)["redirect_to"]
        grant = {"code": parse_qs(urlsplit(answer).query)["code"][0], "code_verifier": verifier}
        made = self.page("POST", "/oauth/token", grant_type="authorization_code", **app, **grant)
        self.page("POST", "/oauth/revoke", token=made.json()["access_token"], **app)
        for path in ("/play/session", "/play/qr"):
            self.page("POST", path, link="Any text")

    def all_that_is_read(self) -> None:
        """The first time may fill a cache or compile a template, so each is read twice."""
        unread = [route for route in every_route() if route not in self.walker.walked | NOT_WALKED]
        first = self.league.matches.filter(ranked=True).earliest("played_at")
        for route in COLD:
            for correction in ("void", "restore"):
                do(self.manager, f"POST /matches/{first.id}/{correction}", reason="To be cold.")
            self.page("GET", address_of(route, self.values), note=", cold")
        since_the_last = f"/api/v1{LEAGUE}/export?after={self.league.changes.count()}"
        for route in (*unread, since_the_last, f"{since_the_last}&changed_tournaments=true"):
            if route.split()[0] in ("GET", route) and route != "/admin/logout/":
                for note in sized((", first", ""), ("",)):
                    self.page("GET", address_of(route, self.values), note=note)
        self.page("POST", "/admin/logout/")

    def an_organiser(self) -> None:
        user = User.objects.create_superuser("walker")
        self.walker.browser.force_login(user)
        league, imported = self.league.id, ResultImport.objects.get()
        for path in (
            f"invitation/?key={invite_organiser(self.league, Actor.of_user(user))}",
            f"games/league/{imported.league_id}/void-import/?import={imported.id}",
            f"games/league/{league}/member-statistics/?player={self.ada.id}",
            "games/variant/preview/?game=three_man",
        ):
            self.page("GET", f"/admin/{path}")
        self.page("GET", "/metrics", by=Client(settings.METRICS_TOKEN))
        self.values |= {
            **dict.fromkeys(("league", "object_id"), league),
            "user": user.id,
            "correction": self.league.corrections.latest("id").id,
            "season": self.league.seasons.get().id,
            "seasons": SEASON,
            "variant": Variant.objects.get(slug="threes").id,
            "member_id": self.league.memberships.filter(manages=True).latest("id").id,
            "invitation_id": OrganiserInvitation.objects.latest("id").id,
            "opens": "screen",
            "app_label": "games",
            "games": "threes",
            "url": "games",
        }

    def page(
        self, method: str, path: str, note: str = "", by: Client | None = None, **form: Any
    ) -> Any:
        """By default as Ada, or as the manager if she is refused."""
        for client in [by] if by else [self.ada, self.manager]:
            own = {"Authorization": f"Bearer {client.token}", "X-Requested-With": "trey-play"}
            response = self.walker.request(method, path, own, urlencode(form), note)
            if response.status_code == 200:
                return response
        # The admin has pages that refuse everyone, send the reader on, or take only a form.
        if not (path.startswith("/admin/") and response.status_code in (301, 302, 403, 405)):
            self.faults.append(f"{path} answers {response.status_code}.")
        return response

    def commands(self) -> None:
        command, folder = self.walker.command, self.folder
        for kind in EXPORTS:
            command("export_league", SLUG, "--as", kind, "-o", folder / kind, note=f" --as {kind}")
        command("verify", folder / "json")
        command("add_league", "copy")
        command("roster", "copy", folder / "standings")
        command("results", "copy", folder / "results")
        command("allowance", self.ada.id, 2)
        command("reseal")
        if "trey demo" not in NOT_WALKED:
            command("demo")
        command("backup", folder / "backup")

    def endings(self) -> None:
        self.walker.command("erase", self.cy.id)
        do(self.ada, f"DELETE {ME}")
        access.disconnect()
        self.walker.command("restore", "--replace", self.folder / "backup")


def do(client: Client, request: str, **body: Any) -> Any:
    """Such as `do(ada, "PATCH /players/me", name="Ada")`. It must succeed."""
    method, path = request.split()
    response = client.request(method, path, None if method in ("GET", "DELETE") else body)
    assert response.status_code < 300, (request, response.content)
    return None if response.streaming or not response.content else response.json()
