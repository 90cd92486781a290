"""What a review holds. In every figure more is better, but for the `cost` of a keep."""

from typing import Literal

from games.rules.value import Dice, Value

Outlook = tuple[float, ...]


class Step(Value, frozen=True, tag_field="type"):
    event: int
    outlook: Outlook


class ReviewedThrow(Step, frozen=True, tag="throw"):
    """A throw, by its event's number. `luck` is what it did to the thrower's outlook."""

    seat: int
    dice: Dice
    luck: float


class ReviewedKeep(Step, frozen=True, tag="keep"):
    """A keep, by its event's number, and what it gave away against keeping `best`.

    `best` repeats `faces` if nothing was better. `timed_out` says that the clock chose.
    """

    seat: int
    faces: Dice
    best: Dice
    cost: float
    timed_out: bool


class Interruption(Step, frozen=True, tag="interruption"):
    """A seat left or, if `seat` is null, the match was abandoned."""

    seat: int | None


class ReviewedRound(Value, frozen=True):
    """A round with its roll-offs. `outlook` is how it began; each step has its own, for after it.

    A `replay` carries on from the tied round before it. When totals are added up, each roll-off
    for the match is listed by itself, under the number of the last round.
    """

    round: int
    replay: bool
    outlook: Outlook
    steps: list[ReviewedThrow | ReviewedKeep | Interruption]


class ReviewedSeat(Value, frozen=True):
    """One seat's match: `outcome` = `par` + `luck` + `skill` + `gifts` + `interruptions`.

    `outcome` is marks earned, rounds survived with no life lost, or minus the sum of its totals.
    `par` is what perfect players expect from the same places in the same `rounds`. `luck` comes
    from everyone's throws, and `own_luck` is the part from the seat's own. `skill` is minus the
    cost of its keeps, so 0 at best. `gifts` come from other seats' keeps, and `interruptions` from
    seats leaving or the match being cut short. `choices` counts the keeps at which a mistake was
    possible; `accuracy` is the share of them with none, and null if there were none.
    """

    seat: int
    outcome: float
    par: float
    luck: float
    own_luck: float
    skill: float
    gifts: float
    interruptions: float
    rounds: int
    choices: int
    mistakes: int
    accuracy: float | None


class Review(Value, frozen=True):
    """A match of Threes, measured against perfect play.

    An outlook has a figure for each seat. If `unit` is `chance`, it is the chance of earning the
    round's mark, or of losing no life. If `points`, it is minus the mean total of the seat's turn.
    """

    unit: Literal["chance", "points"]
    seats: list[ReviewedSeat]
    rounds: list[ReviewedRound]
