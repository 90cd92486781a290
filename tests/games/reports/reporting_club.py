"""A league whose members report their own results.

report = club.report("Ada", "Ada", "Bo")      # Ada reports that she beat Bo
club.decide("Bo", "confirm", report)
"""

from datetime import timedelta

from django.utils import timezone

from tests.games.leagues.club import Club
from tests.games.tournaments.night import Night
from tests.support.api import ok


class ReportingClub(Club):
    def __init__(self, **fields):
        super().__init__(**{"member_reports": True} | fields)
        self.clients = {name: self.account(name) for name in ("Ada", "Bo", "Cy", "Di")}
        self.clients["Kim"] = self.account("Kim", role="scorekeeper")
        self.clients["Boss"] = self.boss = self.account("Boss", manages=True)

    def placings(self, *places):
        """Those in one string share a place."""
        return [
            {"player": str(self[name].player_id), "place": place}
            for place, names in enumerate(places, 1)
            for name in names.split()
        ]

    def send(self, sender, *places, **more):
        body = {"variant": "threes", "results": self.placings(*places), **more}
        return self.clients[sender].post(f"{self.path}/reports", body)

    def report(self, sender, *places, **more):
        return ok(self.send(sender, *places, **more), 201)

    def decide(self, name, how, report):
        return self.clients[name].post(f"/reports/{report['id']}/{how}")

    def read(self, report):
        return ok(self.boss.get(f"/reports/{report['id']}"))

    def inbox(self, name):
        return self.clients[name].all("/players/me/inbox")

    def fixtures(self, names="Ada Bo Cy Di", days_left=7, **settings):
        """A round robin, with a deadline a week."""
        count = len(names.split())
        night = Night(self, names, table_size=2, rounds=count - 1 + count % 2, **settings)
        first = timezone.now() + timedelta(days=days_left)
        ok(night.post("schedule", {"first_closes_at": first.isoformat(), "every_days": 7}))
        return night


def meeting(night, *names):
    """The number of the round in which these meet, and the id of their table."""
    players = set(night.ids(*names))
    tables = ((each["number"], table) for each in night.rounds() for table in each["tables"])
    return next((n, table["id"]) for n, table in tables if set(table["players"]) == players)
