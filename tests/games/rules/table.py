"""A table for tests: the referee, the position and the log, with the dice thrown by hand."""

from games.rules.events import Created, Finished, Started
from games.rules.moves import Leave, Roll
from games.rules.referee import Referee


class Table:
    game = None

    def __init__(self, seats=3, secret=None, **options):
        self.referee = Referee(self.game, self.game.rules_type.parse(options), secret)
        self.log = [Created(), Started(tuple(range(seats)))]
        self.take(self.referee.start(seats))

    def take(self, step):
        self.position, self.events = step
        self.log += self.events
        return self

    def play(self, move, seat=None):
        seat = self.to_move if seat is None else seat
        return self.take(self.referee.play(self.position, seat, move))

    def roll(self, *faces, salt=None, seat=None):
        return self.play(Roll(salt, faces or None), seat)

    def leave(self, seat):
        return self.play(Leave(), seat)

    def arrive(self, seat):
        return self.take(self.referee.arrive(self.position, seat))

    def time_out(self):
        return self.take(self.referee.time_out(self.position))

    @property
    def state(self):
        """As a front end sees it."""
        return self.game.view(self.referee.rules, self.position.state)

    @property
    def awaiting(self):
        return self.referee.awaiting(self.position)

    @property
    def to_move(self):
        (awaited,) = self.awaiting
        return awaited.seat

    @property
    def told(self):
        """The types of the last move's events."""
        return [event.type for event in self.events]

    @property
    def places(self):
        """None unless the match is finished."""
        return self.log[-1].places if isinstance(self.log[-1], Finished) else None

    def last(self, kind):
        return next(event for event in reversed(self.log) if event.type == kind)

    def status_of(self, seat):
        return self.position.state.status_of(seat)
