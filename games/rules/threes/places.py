"""The end of a match, and its places."""

from msgspec.structs import replace

from games.rules.events import Finished, Log
from games.rules.threes.options import ThreesRules
from games.rules.threes.state import State


def halt(state: State) -> State:
    return replace(state, phase="over", rolled=(), kept=())


def end_match(rules: ThreesRules, state: State, champion: int, log: Log) -> State:
    """Equal seats share a place, and the next is skipped: 1, 2, 2, 4."""
    ranks = [_rank(rules, state, seat, champion) for seat in range(state.seat_count)]
    log.append(Finished(tuple(1 + sum(other < rank for other in ranks) for rank in ranks)))
    return halt(state)


def _rank(rules: ThreesRules, state: State, seat: int, champion: int) -> tuple[int, int]:
    """Lower is better: the champion, then those who stayed, then the leavers, latest first."""
    if seat == champion:
        return 0, 0
    if seat in state.left:
        return 2, -state.left.index(seat)
    return 1, {
        "tally": -state.scores[seat],
        "lives": -state.out_in_round[seat],
        "total": state.scores[seat],
    }[rules.scoring]
