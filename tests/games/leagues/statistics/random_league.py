"""A seeded league with roll-offs, undos, leavers, voids, merges and amended results."""

from datetime import UTC, datetime, timedelta
from random import Random

from games.leagues.corrections import amend, void
from games.leagues.members.merges import merge
from games.models import Match
from tests.games.leagues.club import Club
from tests.support.factories import OLGA, VariantFactory
from tests.support.random_play import random_move

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed"]
RULES = [
    {"target": 2, "first_opener": "high_die", "five_sixes": "any"},
    {"scoring": "lives", "target": 1, "zero_face": 6, "ties": "replay"},
    {"scoring": "total", "target": 1, "must_keep_zeros": True},
    {"target": 1, "ties": "share", "next_opener": "rotate"},
]
FIRST_NIGHT = datetime(2024, 6, 25, 20, tzinfo=UTC)


class RandomLeague:
    def __init__(self, seed):
        self.rng, self.club = Random(seed), Club(public=True)
        self.sam = self.club.account("Sam", role="scorekeeper")
        self.season = self.club.season(points=[5, 2, 1])
        self.variants = [VariantFactory(league=self.club.league, rules=each) for each in RULES]

    def play(self, count):
        for number in range(count):
            self.match(self.rng.sample(NAMES, self.rng.randint(2, 3)), self.variants[number % 4])
        return self

    def match(self, names, variant, **fields):
        at = FIRST_NIGHT + timedelta(days=self.rng.randint(0, 9), minutes=self.rng.randint(0, 99))
        fields |= {"variant": variant.slug, "real_dice": True, "played_at": at.isoformat()}
        table = self.club.create(self.sam, *names, **fields)
        while table.match["status"] == "playing":
            name, body = random_move(table.match, self.rng, leaves=0.025)
            table.move(name, **body)
            if name != "leave" and table.match["status"] == "playing" and self.rng.random() < 0.08:
                table.move("undo")
        return Match.objects.get(id=table.id)

    def correct(self):
        """A void, an amendment, a merge, a result from paper and a friendly."""
        voided, amended = self.rng.sample(list(self.club.league.matches.order_by("created_at")), 2)
        void(voided, "A slip", OLGA)
        amend(amended, self.club.seats(*self.rng.sample(NAMES, 2)), "Misread", OLGA)
        self.match(["Twin", "Bo"], self.variants[0])
        merge(self.club["Twin"], self.club["Ada"], OLGA)
        self.club.result("Ed", "Cy Di", at=FIRST_NIGHT, Ed=4)
        self.match(["Ada", "Bo"], self.variants[3], ranked=False)
        return self
