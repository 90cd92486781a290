"""Why the rules say no. Each message tells the caller what to do instead."""

from typing import ClassVar


class Refusal(Exception):
    code: ClassVar[str]


class NotYourTurn(Refusal):
    """The move must be awaited, and the game is waiting for somebody else."""

    code = "not_your_turn"


class WrongMove(Refusal):
    """The seat may not make this move now."""

    code = "wrong_move"


class IllegalMove(Refusal):
    """The right move, with a choice that the rules forbid."""

    code = "illegal_move"


class SecretMissing(Exception):
    """The server throws this match's dice, and cannot open the secret that they come from."""
