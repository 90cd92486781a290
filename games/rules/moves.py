"""The moves that every game has."""

from typing import ClassVar

from games.rules.value import Dice, Value


class Move(Value, frozen=True):
    name: ClassVar[str]
    #: Only a seat that the game is waiting for may make it.
    must_be_awaited: ClassVar[bool] = True
    #: One seat at a time makes it, so there is no need to say which, and nobody can get in first.
    in_turn: ClassVar[bool] = True


class Penalty(Move, frozen=True, kw_only=True):
    """A seat owns up to it at any time, or the host gives it to a seat that is not theirs."""

    must_be_awaited = False
    in_turn = False

    by_host: bool = False


class Roll(Move, frozen=True):
    name = "roll"

    salt: str | None = None
    faces: Dice | None = None


class Leave(Move, frozen=True):
    name = "leave"
    must_be_awaited = False
    in_turn = False
