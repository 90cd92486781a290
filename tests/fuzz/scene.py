"""Something real for every route to act on."""

import re
from datetime import date

from games.leagues.access import Actor
from games.leagues.adjustments import add_adjustment
from games.models import Season
from tests.support.api import ok
from tests.support.factories import LeagueFactory, member_of

#: No name under .invalid resolves. Nor does a fuzz test ever run the job process, which would try.
NOWHERE = "https://hooks.trey.invalid/in"


class Scene:
    """A public league with two of everything, and its manager with a match waiting for a roll."""

    def __init__(self, server=None):
        self.league = LeagueFactory(slug="club", public=True, member_reports=True)
        days = {"starts_on": date(2020, 1, 1), "ends_on": date(2999, 1, 1)}
        Season.objects.create(league=self.league, name="Always", slug="always", **days)
        days = {"starts_on": date(2010, 1, 1), "ends_on": date(2010, 6, 1)}
        Season.objects.create(league=self.league, name="Once", slug="once", **days)
        self.ada = member_of(self.league, "Ada", server, role="scorekeeper", manages=True)
        self.members = [member_of(self.league, name, server) for name in ("Cy", "Di")]
        cy = self.league.memberships.get(player=self.members[0].id)
        self.adjustments = [
            add_adjustment(cy, n, date(2024, 1, 1), "Why", Actor.operator("Olga")) for n in (1, 2)
        ]
        self.result = self.ada.create(seats=[each.seat for each in self.members], league="club")
        self.result.play_out()
        self.table = self.ada.create(seats=[self.ada.seat, {"guest": "Bo"}, {"guest": "Eve"}])
        self.guest = self.table.match["seats"][1]["player"]["id"]
        self.spare_token = ok(self.ada.post("/players/me/tokens"), 201)["id"]
        self.add_a_webhook()
        self.entrants = [self.ada.id, *(each.id for each in self.members)]
        self.entrants.append(member_of(self.league, "Ed", server).id)
        self.tournament = self.tournament_under_way()
        self.report = self.report_of_a_win_by(self.members[0])

    def made(self, path, status=201, **body):
        return ok(self.ada.post(path, body), status)["id"]

    def add_a_webhook(self):
        self.webhook = self.made("/players/me/webhooks", url=NOWHERE)
        self.delivery = self.made(f"/players/me/webhooks/{self.webhook}/test", 202)

    def report_of_a_win_by(self, winner):
        """It waits for the manager, who lost."""
        results = [{"player": winner.id, "place": 1}, {"player": self.ada.id, "place": 2}]
        sent = winner.post("/leagues/club/reports", {"variant": "threes", "results": results})
        return ok(sent, 201)["id"]

    def open_tournament(self, **more):
        settings = {"variant": "threes", "format": "mixer", "table_size": 2, "rounds": 3}
        tournament = self.made("/leagues/club/tournaments", name="Tonight", **settings, **more)
        ok(self.ada.post(f"/tournaments/{tournament}/entrants", {"players": self.entrants}))
        return tournament

    def tournament_under_way(self):
        """Its first round has started, and its second is a draft."""
        tournament = self.open_tournament()
        path = f"/tournaments/{tournament}"
        ok(self.ada.post(f"{path}/rounds"), 201)
        ok(self.ada.post(f"{path}/rounds/1/start"))
        ok(self.ada.post(f"{path}/rounds"), 201)
        return tournament

    def path_of(self, operation):
        return operation.path.format(**self.names_in(operation.path))

    def names_in(self, path):
        """For each gap in this path of the schema, the id or slug of something that it can name."""
        corrects = path.endswith(("/void", "/restore", "/amend"))
        known = {
            "matches": (self.result if corrects else self.table).id,
            "players": self.guest,
            "tokens": self.spare_token,
            "leagues": "club",
            "variants": "threes",
            "games": "threes",
            "members": self.members[0].id,
            "seasons": "once",
            "adjustments": str(self.adjustments[0].id),
            "reports": self.report,
            "tournaments": self.tournament,
            "entrants": self.entrants[-1],
            "rounds": 1 if path.endswith(("/absent", "/present")) else 2,
            "webhooks": self.webhook,
            "deliveries": self.delivery,
        }
        return {gap: known[resource] for resource, gap in re.findall(r"(\w+)/{(\w+)}", path)}
