"""Where a match of Threes stands, and what a front end is shown of it."""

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
    #: By seat, the round in which it lost its last life, or 0.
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


class ThreesState(Value, frozen=True):
    """All that is needed to draw a table of Threes.

    `order` lists the seats of this round or roll-off. `rolled` is the throw waiting for a keep, and
    `kept` the dice of this turn so far. By seat: `totals` in this round or roll-off, as judged;
    `scores` in marks, lives or sums; and, during an opening, `opening_dice`.
    """

    round: int
    phase: Literal["opening", "roll", "keep", "over"]
    order: Seats
    roll_off: int
    rolled: Dice
    kept: Dice
    totals: Totals
    scores: tuple[int, ...]
    last_round: LastRound | None
    opening_dice: Totals | None


def view(state: State) -> ThreesState:
    opening = state.round == 0
    return ThreesState(
        round=state.round,
        phase=state.phase,
        order=state.order,
        roll_off=state.roll_off,
        rolled=state.rolled,
        kept=state.kept,
        totals=(None,) * state.seat_count if opening else state.totals,
        scores=state.scores,
        last_round=state.last_round,
        opening_dice=state.totals if opening else None,
    )
