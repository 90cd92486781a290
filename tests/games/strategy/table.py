"""Matches set up by hand, with real dice, and rounds played out by bots."""

from msgspec.structs import replace

from games.rules.events import Created, Rolled, Started, Undone
from games.rules.moves import Leave, Roll
from games.rules.referee import Referee
from games.rules.registry import GAMES
from games.rules.replay import replay
from games.rules.threes.events import ThreesRoundEnded
from games.rules.threes.moves import Keep
from games.rules.threes.options import ThreesRules
from games.strategy.advice import advise
from games.strategy.bots import BOTS
from games.strategy.outlook import outlook
from games.strategy.reviewer import review

THREES = GAMES["threes"]


class Table:
    def __init__(self, seats=2, scores=None, **options):
        self.rules = ThreesRules.parse(options)
        self.referee = Referee(THREES, self.rules, None)
        self.position, events = self.referee.start(seats)
        self.log = [Created(), Started(tuple(range(seats))), *events]
        if scores:
            self.position = replace(self.position, state=replace(self.state, scores=scores))

    @property
    def state(self):
        return self.position.state

    def take(self, step):
        self.taken_back = self.position, Undone(len(self.log) + 1, len(self.log) + len(step.events))
        self.position = step.position
        self.log += step.events
        return self

    def undo(self):
        self.position, undone = self.taken_back
        self.log.append(undone)
        return self

    def throw(self, *faces):
        return self.take(self.referee.play(self.position, self.state.to_play, Roll(faces=faces)))

    def keep(self, *faces):
        return self.take(self.referee.play(self.position, self.state.to_play, Keep(faces=faces)))

    def turn(self, *faces):
        return self.throw(*faces).keep(*faces)

    def leave(self, seat):
        return self.take(self.referee.play(self.position, seat, Leave()))

    def advice(self):
        return advise(self.rules, self.state)

    def outlook(self):
        return outlook(self.rules, self.state)

    def review(self):
        return review(self.rules, replay(self.referee, self.log))


def play_a_round(rules, state, levels, rng):
    """The `round_ended` that gives a mark or takes a life, and the state after it."""
    while True:
        (awaited,), log = THREES.awaiting(rules, state), []
        if awaited.dice:
            dice = tuple(rng.choices(range(1, 7), k=awaited.dice))
            state = THREES.throw(rules, state, Rolled(awaited.seat, 0, dice, None), log)
        else:
            move = BOTS["threes"].move(levels[awaited.seat], rules, state, awaited)
            state = THREES.apply(rules, state, awaited.seat, move, log)
        for event in log:
            if isinstance(event, ThreesRoundEnded) and (event.winners or event.losers):
                return event, state
