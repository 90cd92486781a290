"""What a game must offer. Shared code knows no more about a game than this."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, Literal, TypeVar

from games.rules.events import Event, Log, Rolled
from games.rules.moves import Move
from games.rules.options import Effect, GameRules, Preset
from games.rules.refusals import WrongMove
from games.rules.value import Seats, Value


class Awaited(Value, frozen=True, omit_defaults=True):
    """A move that the game is waiting for, with all that is needed to offer it."""

    seat: int
    actions: tuple[str, ...]
    dice: int | None = None
    must_keep: Seats | None = None
    targets: Seats | None = None
    count: int | None = None


class GameState(Value, frozen=True, kw_only=True):
    seat_count: int
    round: int
    #: `opening`, the awaited move, or `over`.
    phase: str
    #: Those who have left, the earliest first.
    left: Seats = ()

    @property
    def seats_in(self) -> Seats:
        return tuple(seat for seat in range(self.seat_count) if seat not in self.left)

    def status_of(self, seat: int) -> Literal["in", "out", "left"]:
        return "left" if seat in self.left else "in" if seat in self.seats_in else "out"


R = TypeVar("R", bound=GameRules)
S = TypeVar("S", bound=GameState)


class Game(ABC, Generic[R, S]):
    """Each method returns a new state and adds what happened to `log`, or raises a `Refusal`.

    The referee has already checked that the seat is in, and awaited if the move must be.
    """

    key: ClassVar[str]
    name: ClassVar[str]
    seats: ClassVar[range]
    #: A game with a winner can be ranked, and is abandoned if it is cut short.
    has_winner: ClassVar[bool]
    #: What a player did in it is shown only to them, and in a league only to its members.
    private: ClassVar[bool] = False
    #: A match may let people sit down during play. Such a game has its own `arrive`.
    takes_late_arrivals: ClassVar[bool] = False
    rules_type: type[R]
    state_type: type[S]
    view_type: ClassVar[type[Value]]
    moves: ClassVar[tuple[type[Move], ...]]
    events: ClassVar[tuple[type[Event], ...]]
    #: The built-in variants: slug, then name and options.
    variants: ClassVar[Mapping[str, tuple[str, Mapping[str, Any]]]]
    presets: ClassVar[tuple[Preset, ...]] = ()
    #: For a game that looks its throws up: what a row can hold, and the usual rows by roll.
    effects: ClassVar[tuple[Effect, ...]] = ()
    rows: ClassVar[Mapping[str, tuple[str, ...]]] = {}

    @abstractmethod
    def start(self, rules: R, seat_count: int, log: Log) -> S: ...

    @abstractmethod
    def awaiting(self, rules: R, state: S) -> tuple[Awaited, ...]: ...

    @abstractmethod
    def throw(self, rules: R, state: S, rolled: Rolled, log: Log) -> S:
        """What the dice of an awaited roll bring about."""

    @abstractmethod
    def apply(self, rules: R, state: S, seat: int, move: Move, log: Log) -> S:
        """Any move but a roll."""

    def arrive(self, rules: R, state: S, seat: int, log: Log) -> S:
        """`seat` has left, or is the next number."""
        raise WrongMove(f"Nobody joins a match of {self.name} once it has begun.")

    @abstractmethod
    def plain_move(self, rules: R, state: S, awaited: Awaited) -> Move:
        """The move made for a seat whose clock has run out."""

    @abstractmethod
    def halt(self, state: S) -> S:
        """The state with nothing more to come."""

    @abstractmethod
    def view(self, rules: R, state: S) -> Value:
        """All that is needed to draw the table."""


AnyGame = Game[Any, Any]
