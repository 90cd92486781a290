"""Where a match of Three Man stands."""

from typing import Literal

from games.rules.game import GameState
from games.rules.three_man.events import Direction, Gesture
from games.rules.three_man.table import Row
from games.rules.value import Dice, Seats, Value

Phase = Literal["opening", "roll", "give", "crown", "react", "over"]


class Race(Value, frozen=True):
    """A race in progress: the roll that began it, who has reacted, in order, and who has not."""

    gesture: Gesture
    roll: int
    reacted: Seats
    waiting: Seats


class Gift(Value, frozen=True):
    """A give in progress: who gave the dice to whom, and the faces thrown so far."""

    giver: int
    to: Seats
    dice: Dice

    @property
    def holders(self) -> Seats:
        """The recipients that have yet to throw."""
        return self.to[len(self.dice) :]


class State(GameState, frozen=True, kw_only=True):
    phase: Phase
    drinks: tuple[int, ...]
    seconds: tuple[int, ...]
    #: Actor seat, in this lap.
    calls: tuple[int, ...]
    had_a_turn: Seats = ()
    direction: Direction = "clockwise"
    three_man: int | None = None
    roller: int = 0
    rolled: Dice = ()
    #: The roller's last throw: its number, and those of its effects that are still to come.
    roll: int = 0
    pending: Row = ()
    race: Race | None = None
    gift: Gift | None = None
    #: Who has thrown the hat off, and how many drinks come with it.
    shedder: int | None = None
    drinks_with_the_hat: int = 0
