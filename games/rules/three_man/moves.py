"""The moves that only Three Man has."""

from typing import Literal

from games.rules.moves import Move, Penalty
from games.rules.value import Seats

FoulCause = Literal["dice", "rule"]


class Give(Move, frozen=True):
    name = "give"

    to: Seats


class Crown(Move, frozen=True):
    name = "crown"

    to: int


class HandOut(Move, frozen=True):
    name = "hand_out"

    to: Seats


class React(Move, frozen=True):
    name = "react"
    in_turn = False

    last: bool = False
    roll: int | None = None


class Call(Move, frozen=True):
    name = "call"
    must_be_awaited = False
    in_turn = False


class Foul(Penalty, frozen=True):
    name = "foul"

    cause: FoulCause


class MissRace(Move, frozen=True):
    """The clock's move in a race. No seat can make it."""

    name = "miss_race"
