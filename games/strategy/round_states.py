"""How a round stands between two turns, with one kind of state for each way to settle a tie.

The *holders* are the seats that have the deciding total so far: the lowest, or with lives the
highest. A seat is *picked* if the round gives it the mark, or takes its life. Whatever cannot
change anyone's chances is left out of the state, so that many rounds share one table.
"""

from dataclasses import dataclass
from enum import Enum, auto


class Verdict(Enum):
    """What a finished turn does to the deciding total."""

    TAKES = auto()
    TIES = auto()
    MISSES = auto()

    def recount(self, holders: int, newcomer: int = 1) -> int:
        if self is Verdict.TAKES:
            return newcomer
        return holders + newcomer if self is Verdict.TIES else holders


@dataclass(frozen=True, slots=True)
class RollOff:
    """A round whose tied seats roll off. Every roll-off is one too, whatever the rule for ties."""

    holders: int
    to_play: int

    def after(self, verdict: Verdict) -> "RoundState":
        return RollOff(verdict.recount(self.holders), self.to_play - 1)

    @property
    def restart(self) -> "RoundState":
        """What follows if the holders and all who are yet to play end level."""
        return RollOff(0, self.holders + self.to_play)


@dataclass(frozen=True, slots=True)
class Replay:
    """After a tie everyone goes again, so two holders stand for any greater number."""

    holders: int
    to_play: int
    seats: int

    def after(self, verdict: Verdict) -> "RoundState":
        return Replay(min(verdict.recount(self.holders), 2), self.to_play - 1, self.seats)

    @property
    def restart(self) -> "RoundState":
        return Replay(0, self.seats, self.seats)


@dataclass(frozen=True, slots=True)
class Share:
    """All the holders are picked, unless `too_many` of them are on the brink: then they roll off.

    A seat is on the brink if it is one mark from the target, or on its last life.
    """

    holders: int
    holders_on_brink: int
    #: For each seat yet to play, whether it is on the brink.
    waiting: tuple[bool, ...]
    too_many: int

    restart = None

    @property
    def to_play(self) -> int:
        return len(self.waiting)

    def after(self, verdict: Verdict) -> "RoundState":
        on_brink = verdict.recount(self.holders_on_brink, self.waiting[0])
        return sharing(verdict.recount(self.holders), on_brink, self.waiting[1:], self.too_many)


RoundState = RollOff | Replay | Share


def sharing(holders: int, on_brink: int, waiting: tuple[bool, ...], too_many: int) -> RoundState:
    """The simplest round state that has the same chances as `Share` with these values."""
    if on_brink + sum(waiting) < too_many:
        return Share(min(holders, 1), 0, (False,) * len(waiting), 1)
    every_tie_rolls_off = too_many == 2 and all(waiting) and on_brink >= min(holders, 2)
    if every_tie_rolls_off or not waiting:
        return RollOff(holders, len(waiting))
    return Share(holders, min(on_brink, too_many), waiting, too_many)
