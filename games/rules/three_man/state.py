"""Where a match of Three Man stands, and what a front end is shown of it."""

from typing import Literal

from games.rules.game import GameState
from games.rules.three_man.events import Direction, Gesture
from games.rules.three_man.table import Row
from games.rules.value import Dice, Seats, Value

Phase = Literal["opening", "roll", "give", "crown", "hand_out", "react", "over"]


class Race(Value, frozen=True):
    """A race in progress: the roll that began it, who has reacted, in order, and who has not."""

    gesture: Gesture
    roll: int
    reacted: Seats
    waiting: Seats


class Gift(Value, frozen=True):
    """A give in progress: who gave the dice to whom, and the faces thrown so far.

    With both faces there, the give has backfired and the giver is to throw again.
    """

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
    #: By seat, in this lap.
    calls: tuple[int, ...]
    had_a_turn: Seats = ()
    direction: Direction = "clockwise"
    three_man: int | None = None
    roller: int = 0
    rolled: Dice = ()
    note: str | None = None
    #: The roller's last throw: its number, and those of its effects that are still to come.
    roll: int = 0
    pending: Row = ()
    race: Race | None = None
    gift: Gift | None = None
    #: Who has thrown the hat off, and how many drinks come with it.
    shedder: int | None = None
    drinks_with_the_hat: int = 0
    #: The late arrivals, earliest first, of whom the last is about to get the hat.
    newcomers: Seats = ()

    @property
    def awaits_a_throw_in_turn(self) -> bool:
        return self.phase == "roll" and self.gift is None


class ThreeManState(Value, frozen=True, omit_defaults=True):
    """All that is needed to draw a table of Three Man.

    `three_man` is null while nobody wears the hat. `roller` has the turn, and `rolled` is the
    latest throw of any kind. `note` is there only if that throw has one; in a race it is the
    gesture. `drinks` and `seconds` are by seat.
    """

    round: int
    phase: Phase
    three_man: int | None
    roller: int
    rolled: Dice
    drinks: tuple[int, ...]
    seconds: tuple[int, ...]
    direction: Direction
    race: Race | None
    gift: Gift | None
    may_call: Seats
    note: str | None = None
