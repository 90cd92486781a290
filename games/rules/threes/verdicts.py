"""Judging a round or roll-off once all its seats have played."""

from msgspec.structs import replace

from games.rules.events import Log
from games.rules.threes.events import ThreesRoundEnded
from games.rules.threes.options import ThreesRules
from games.rules.threes.places import end_match
from games.rules.threes.rounds import next_opener, start_roll_off, start_round
from games.rules.threes.state import LastRound, State, highest, lowest
from games.rules.value import Seats


def judge(rules: ThreesRules, state: State, log: Log) -> State:
    if rules.scoring == "total" and state.round > 0 and not state.roll_off:
        return _add_up(rules, state, log)
    deciding = highest if state.round == 0 or rules.scoring == "lives" else lowest
    tied = deciding(state.totals, state.order)
    if len(tied) == 1:
        return award(rules, state, tied, log)
    if state.round > 0 and not state.roll_off:
        if rules.ties == "replay":
            return _end_round(rules, state, log)
        if rules.ties == "share" and _can_share(rules, state, tied):
            return award(rules, state, tied, log)
    return start_roll_off(state, tied, log)


def award(
    rules: ThreesRules, state: State, seats: Seats, log: Log, moon: int | None = None
) -> State:
    """Give `seats` what was being decided: the opening, a mark, the loss of a life or the match."""
    if state.round == 0:
        log.append(ThreesRoundEnded(0, (), (), state.scores))
        return start_round(state, 1, seats[0], log)
    if rules.scoring == "tally":
        marks = tuple(n + (seat in seats) for seat, n in enumerate(state.scores))
        champion = next((seat for seat in seats if marks[seat] == rules.target), None)
        state = replace(state, scores=marks)
        return _end_round(rules, state, log, winners=seats, champion=champion, moon=moon)
    if rules.scoring == "lives":
        lives = tuple(n - (seat in seats) for seat, n in enumerate(state.scores))
        out = tuple(
            0 if lives[seat] else was or state.round for seat, was in enumerate(state.out_in_round)
        )
        state = replace(state, scores=lives, out_in_round=out)
        champion = state.seats_in[0] if len(state.seats_in) == 1 else None
        return _end_round(rules, state, log, losers=seats, champion=champion)
    winners = lowest(state.round_totals, state.seats_in)
    return _end_round(rules, state, log, winners=winners, champion=seats[0])


def _can_share(rules: ThreesRules, state: State, tied: Seats) -> bool:
    if rules.scoring == "tally":
        return sum(state.scores[seat] + 1 == rules.target for seat in tied) < 2
    return any(seat not in tied or state.scores[seat] > 1 for seat in state.seats_in)


def _add_up(rules: ThreesRules, state: State, log: Log) -> State:
    sums = tuple(n + (total or 0) for n, total in zip(state.scores, state.totals, strict=True))
    state = replace(state, scores=sums)
    if state.round < rules.target:
        return _end_round(rules, state, log, winners=lowest(state.totals, state.order))
    best = lowest(sums, state.order)
    return award(rules, state, best, log) if len(best) == 1 else start_roll_off(state, best, log)


def _end_round(
    rules: ThreesRules,
    state: State,
    log: Log,
    winners: Seats = (),
    losers: Seats = (),
    champion: int | None = None,
    moon: int | None = None,
) -> State:
    log.append(ThreesRoundEnded(state.round, winners, losers, state.scores))
    roll_off_totals = state.totals if state.roll_off else None
    last = LastRound(state.round, state.round_totals, roll_off_totals, moon, winners, losers)
    state = replace(state, last_round=last)
    if champion is not None:
        return end_match(rules, state, champion, log)
    return start_round(state, state.round + 1, next_opener(rules, state, winners, losers), log)
