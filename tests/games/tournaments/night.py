"""A tournament to test with, run through the API by a manager.

night = Night(club, "Ada Bo Cy Di", table_size=2, rounds=2)
night.play_round()                      # every table finishes in the order of the alphabet
night.column("points")                  # {"Ada": 6.0, ...}, best first
"""

from games.models import Tournament
from tests.support.api import ok


class Night:
    def __init__(self, club, names, **settings):
        self.club, self.boss = club, club.account(f"Boss {next(club.numbers)}", manages=True)
        body = {"name": "Tonight", "variant": "threes", "format": "mixer", "table_size": 4}
        self.id = ok(self.boss.post(f"{club.path}/tournaments", body | settings), 201)["id"]
        self.path, self.name_of = f"/tournaments/{self.id}", {}
        ok(self.enter(*names.split()))

    @property
    def stored(self):
        return Tournament.objects.get(id=self.id)

    def ids(self, *names):
        ids = [str(self.club[name].player_id) for name in names]
        self.name_of |= dict(zip(ids, names, strict=True))
        return ids

    def names(self, ids):
        return [self.name_of[each] for each in ids]

    def post(self, part, body=None, by=None):
        return (by or self.boss).post(f"{self.path}/{part}", body)

    def change(self, part="", **body):
        return self.boss.request("PATCH", self.path + part, body)

    def read(self):
        return ok(self.boss.get(self.path))

    def rounds(self, by=None):
        return (by or self.boss).all(f"{self.path}/rounds")

    def column(self, field):
        return {row["name"]: row[field] for row in self.boss.all(f"{self.path}/standings")}

    def enter(self, *names):
        return self.post("entrants", {"players": self.ids(*names)})

    def withdraw(self, name, by=None):
        return (by or self.boss).request("DELETE", f"{self.path}/entrants/{self.ids(name)[0]}")

    def absent(self, number, *names, by=None):
        return self.post(f"rounds/{number}/absent", {"players": self.ids(*names)}, by)

    def reseat(self, number, *tables):
        return self.change(f"/rounds/{number}", tables=[self.ids(*each.split()) for each in tables])

    def seating(self, number):
        """Such as ["Ada Bo", "Cy Di"], in seat order."""
        tables = self.rounds()[number - 1]["tables"]
        return [" ".join(self.names(table["players"])) for table in tables]

    def outcome(self):
        read = self.read()
        return read["status"], self.names(read["winners"])

    def draw(self):
        return ok(self.post("rounds"), 201)

    def start(self, *tables):
        """The next round's tables, as drawn or as given: "Ada Bo", "Cy Di"."""
        number = self.draw()["number"]
        if tables:
            ok(self.reseat(number, *tables))
        return ok(self.post(f"rounds/{number}/start"))["tables"]

    def placings(self, *places, **totals):
        """Those in one string share a place."""
        return [
            {"player": self.ids(name)[0], "place": place, "total": totals.get(name)}
            for place, names in enumerate(places, 1)
            for name in names.split()
        ]

    def send_result(self, table, *places, **totals):
        results = self.placings(*places or sorted(self.names(table["players"])), **totals)
        body = {"variant": "threes", "table": table["id"], "results": results}
        return self.boss.post(f"{self.club.path}/results", body)

    def result(self, table, *places, **totals):
        return ok(self.send_result(table, *places, **totals), 201)

    def play_round(self, *tables):
        return [self.result(table) for table in self.start(*tables)]

    def correct(self, match, how, *places):
        body = {"reason": "A slip"} | ({"results": self.placings(*places)} if places else {})
        return self.boss.post(f"/matches/{match['id']}/{how}", body)
