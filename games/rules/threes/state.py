"""Where a match of Threes stands."""

from typing import Literal

from games.rules.game import GameState
from games.rules.value import Dice, Seats, Value

DICE = 5
Totals = tuple[int | None, ...]


class LastRound(Value, frozen=True):
    """The round before: its totals by seat, those of its last roll-off if any, and its outcome.

    `moon` is the seat that took the mark with one.
    """

    round: int
    totals: Totals
    roll_off_totals: Totals | None
    moon: int | None
    winners: Seats
    losers: Seats


class State(GameState, frozen=True, kw_only=True):
    phase: Literal["opening", "roll", "keep", "over"]
    #: Marks, lives or sums.
    scores: tuple[int, ...]
    #: Actor seat, the round in which it lost its last life, or 0.
    out_in_round: tuple[int, ...]
    opener: int = 0
    #: The seats of this round or roll-off, and their totals. In an opening, a total is one face.
    order: Seats = ()
    totals: Totals = ()
    roll_off: int = 0
    #: During a roll-off, the totals of the round proper.
    tied_totals: Totals | None = None
    rolled: Dice = ()
    kept: Dice = ()
    last_round: LastRound | None = None

    @property
    def seats_in(self) -> Seats:
        return tuple(
            seat for seat, out in enumerate(self.out_in_round) if not out and seat not in self.left
        )

    @property
    def to_play(self) -> int | None:
        """Whose turn it is; None once everyone in the round or roll-off has had one."""
        return next((seat for seat in self.order if self.totals[seat] is None), None)

    @property
    def round_totals(self) -> Totals:
        return self.tied_totals or self.totals


def lowest(totals: Totals, seats: Seats) -> Seats:
    """Those of `seats` that have the lowest total, in the same order."""
    best = min(total for seat in seats if (total := totals[seat]) is not None)
    return tuple(seat for seat in seats if totals[seat] == best)


def highest(totals: Totals, seats: Seats) -> Seats:
    return lowest(tuple(None if total is None else -total for total in totals), seats)
