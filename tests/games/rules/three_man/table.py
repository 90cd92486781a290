"""A table of Three Man for tests."""

from games.rules.registry import GAMES
from games.rules.three_man.moves import Call, Crown, Foul, Give, HandOut, React
from tests.games.rules.table import Table

PASS = (2, 4)


class ThreeMan(Table):
    game = GAMES["three_man"]

    def give(self, *to):
        return self.play(Give(to))

    def crown(self, to):
        return self.play(Crown(to))

    def react(self, *seats, **how):
        for seat in seats:
            self.play(React(**how), seat)
        return self

    def call(self, seat):
        return self.play(Call(), seat)

    def hand_out(self, *to):
        return self.play(HandOut(to))

    def foul(self, seat, cause="rule", **how):
        return self.play(Foul(cause, **how), seat)

    def passes(self, turns):
        for _ in range(turns):
            self.roll(*PASS)
        return self

    @property
    def drank(self):
        """Who drank in the last move, and why."""
        return [(event.seat, event.cause) for event in self.events if event.type == "drank"]

    @property
    def awaited(self):
        return [(each.seat, *each.actions) for each in self.awaiting]


def seated(seats=4, hat=2, roller=0, **options):
    """Past the opening, with nothing drunk yet."""
    table = ThreeMan(seats, **options)
    for _ in range(hat):
        table.roll(1)
    return table.roll(3).passes((roller - hat - 1) % seats)
