"""What happens in Three Man."""

from typing import Any, Literal

from msgspec.structs import asdict

from games.rules.events import Event
from games.rules.moves import Move
from games.rules.three_man.moves import Call, Crown, Foul, FoulCause, Give, HandOut, React
from games.rules.value import Seats

Gesture = Literal["thumb", "nose"]
Direction = Literal["clockwise", "counterclockwise"]
Cause = Literal[
    "three_man", "left", "right", "across", "roller", "social", "others", "hand_out",
    "thumb", "nose", "give", "backfire", "call", "penalty", "foul",
]  # fmt: skip
HatCause = Literal["opening", "crown", "taken", "foul", "newcomer", "inherited", "kept"]


class Drank(Event, frozen=True, tag="drank"):
    """A seat takes a forfeit. `seconds` is 0 unless it is timed. If `spared`, nothing is counted.

    The `cause` is an effect of the row, a `backfire` of the roller's give, a `call` on the Three
    Man, the `penalty` for calling while rolling, or a `foul`.
    """

    seat: int
    cause: Cause
    seconds: int
    spared: bool


class Shed(Event, frozen=True, tag="shed"):
    """The hat comes off this seat, which must crown another or else leaves it on the table."""

    seat: int


class Crowned(Event, frozen=True, tag="crowned"):
    """A seat wears the hat: from the `opening`, `by` another's `crown`, `taken` with a throw, for a
    `foul`, as a `newcomer`, or `inherited` from a leaver. It is `kept` when the roller leaves
    before this seat could crown another."""

    seat: int
    cause: HatCause
    by: int | None

    def as_move(self) -> tuple[int, Move] | None:
        return None if self.by is None else (self.by, Crown(self.seat))


class Gave(Event, frozen=True, tag="gave"):
    """The roller handed the dice to one seat, or one die each to two."""

    seat: int
    to: Seats

    def as_move(self) -> tuple[int, Move]:
        return self.seat, Give(self.to)


class HandedOut(Event, frozen=True, tag="handed_out"):
    """The roller handed out forfeits. `to` has an entry for each."""

    seat: int
    to: Seats

    def as_move(self) -> tuple[int, Move]:
        return self.seat, HandOut(self.to)


class RaceStarted(Event, frozen=True, omit_defaults=True, tag="race_started"):
    """`seats` race to make the gesture, or to do what the row's `note` says if it has one.

    With races off it is only announced, and has no seats.
    """

    gesture: Gesture
    roll: int
    seats: Seats
    note: str | None = None

    def as_logged(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}


class Reacted(Event, frozen=True, tag="reacted"):
    """A seat made the gesture or, if `last`, owned up to having lost."""

    seat: int
    last: bool

    def as_move(self) -> tuple[int, Move]:
        return self.seat, React(self.last)


class Called(Event, frozen=True, tag="called"):
    """A seat called on the Three Man."""

    seat: int

    def as_move(self) -> tuple[int, Move]:
        return self.seat, Call()


class Fouled(Event, frozen=True, tag="fouled"):
    """A seat dropped the `dice` or broke a `rule`. If `by_host`, the seat did not say so itself."""

    seat: int
    cause: FoulCause
    by_host: bool

    def as_move(self) -> tuple[int, Move]:
        return self.seat, Foul(self.cause, by_host=self.by_host)


class Noted(Event, frozen=True, tag="noted"):
    """The row that this seat threw has a note. It is a user's text, so show it as text."""

    seat: int
    note: str


class Reversed(Event, frozen=True, tag="reversed"):
    """Turns now pass in this direction."""

    direction: Direction


OWN_EVENTS = (
    *(Drank, Shed, Crowned, Gave, HandedOut),
    *(RaceStarted, Reacted, Called, Fouled, Noted, Reversed),
)
