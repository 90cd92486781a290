"""The events that every game has. They name seats, never players."""

from typing import Any, Literal

from msgspec.structs import asdict

from games.rules.moves import Leave, Move, Roll
from games.rules.value import Dice, Seats, Value


class Event(Value, frozen=True, tag_field="type"):
    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)

    def as_move(self) -> tuple[int, Move] | None:
        """The seat and the move that this event records, if a move's events can begin with it."""
        return None

    def mover(self) -> int | None:
        """The seat whose own move begins with this event. Undo stops at a step that has none."""
        return made[0] if (made := self.as_move()) else None

    def as_logged(self) -> dict[str, Any]:
        """Its own fields, as the log holds them."""
        return asdict(self)


class Created(Event, frozen=True, tag="created"):
    """The match exists."""


class Joined(Event, frozen=True, tag="joined"):
    """A player took a seat of a waiting match."""

    seat: int


class Freed(Event, frozen=True, tag="freed"):
    """The host opened a seat of a waiting match again."""

    seat: int


class Started(Event, frozen=True, tag="started"):
    """Play begins. `seats` gives, for each seat, the number that it had while the match waited."""

    seats: Seats


class RoundStarted(Event, frozen=True, tag="round_started"):
    """A round or lap begins. An opening is round 0."""

    round: int


class Rolled(Event, frozen=True, tag="rolled"):
    """A seat threw dice. `roll` counts the rolls of the match from 1."""

    seat: int
    roll: int
    dice: Dice
    salt: str | None

    def as_move(self) -> tuple[int, Move]:
        return self.seat, Roll(self.salt, self.dice)


class TurnEnded(Event, frozen=True, tag="turn_ended"):
    """A seat finished its turn."""

    seat: int


class RoundEnded(Event, frozen=True, tag="round_ended"):
    """A round or lap was played to its end."""

    round: int


class Left(Event, frozen=True, omit_defaults=True, tag="left"):
    """A seat left the match, or was given up before the start. Or others `removed` it."""

    seat: int
    removed: bool = False

    def as_move(self) -> tuple[int, Move]:
        return self.seat, Leave()

    def mover(self) -> int | None:
        return None if self.removed else self.seat

    def as_logged(self) -> dict[str, Any]:
        return asdict(self) if self.removed else {"seat": self.seat}


class Arrived(Event, frozen=True, tag="arrived"):
    """Somebody sat down during play: a newcomer in a new seat, or a leaver in their own."""

    seat: int


class TimedOut(Event, frozen=True, tag="timed_out"):
    """A seat's clock ran out. The events that follow are the plain move made for it."""

    seat: int


class Idled(Event, frozen=True, tag="idled"):
    """Nobody moved for too long. The events that follow are what the server did about it."""


class SecretReplaced(Event, frozen=True, tag="secret_replaced"):
    """The server lost the secret behind `old_commitment`, so the rolls so far cannot be checked.

    The rolls that follow are drawn from the secret behind `commitment`.
    """

    old_commitment: str
    commitment: str


class Undone(Event, frozen=True, tag="undone"):
    """The move made of events `first` to `last` was taken back. They no longer count."""

    first: int
    last: int


class Reported(Event, frozen=True, tag="reported"):
    """A result was entered with no rolls, perhaps with a total for each seat.

    `turns` says how many turns each total covers. When it is empty, each covers one.
    """

    totals: tuple[int | None, ...]
    turns: tuple[int, ...] = ()


class Finished(Event, frozen=True, tag="finished"):
    """The match is over. `places` are by seat, and null in a game that nobody wins."""

    places: tuple[int | None, ...]


class Abandoned(Event, frozen=True, tag="abandoned"):
    """The match was ended with no result: on request, for want of a move, or of players."""

    reason: Literal["called_off", "idle", "deserted"]


#: Each game adds its own events to these, and its own `turn_ended` and `round_ended`.
SHARED_EVENTS: tuple[type[Event], ...] = (
    *(Created, Joined, Freed, Started, RoundStarted, Rolled, Left),
    *(TimedOut, Idled, SecretReplaced, Undone, Reported, Finished, Abandoned),
)

#: What a move has caused so far. The rules add to it as they go.
Log = list[Event]
