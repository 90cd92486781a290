"""Between the turns of Threes: rounds and roll-offs, their verdicts, leavers and the places."""

from msgspec.structs import replace

from games.rules.events import Finished, Left, Log, RoundStarted
from games.rules.places import places_by
from games.rules.seating import clockwise_from, left_of, with_entry, without
from games.rules.threes.events import RollOff, ThreesRoundEnded
from games.rules.threes.options import ThreesRules
from games.rules.threes.state import LastRound, State, highest, lowest
from games.rules.value import Seats

# Beginning a round or a roll-off, and who opens


def start_round(state: State, number: int, opener: int, log: Log) -> State:
    log.append(RoundStarted(number))
    return replace(
        state,
        round=number,
        phase="roll" if number else "opening",
        opener=opener,
        order=clockwise_from(opener, state.seats_in),
        totals=(None,) * state.seat_count,
        roll_off=0,
        tied_totals=None,
    )


def _start_roll_off(state: State, tied: Seats, log: Log) -> State:
    log.append(RollOff(tied))
    return replace(
        state,
        order=tied,
        totals=(None,) * state.seat_count,
        roll_off=state.roll_off + 1,
        tied_totals=state.round_totals,
    )


def _next_opener(rules: ThreesRules, state: State, winners: Seats, losers: Seats) -> int:
    as_they_played = clockwise_from(state.opener, state.seats_in)
    replayed = not winners and not losers
    if replayed:
        return as_they_played[0]
    if rules.next_opener == "rotate":
        return left_of(state.opener, state.seats_in)
    if winners:
        return winners[0]
    unharmed = tuple(seat for seat in as_they_played if seat not in losers)
    return lowest(state.round_totals, unharmed or as_they_played)[0]


# Judging one, once all its seats have played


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
    return _start_roll_off(state, tied, log)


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
    return award(rules, state, best, log) if len(best) == 1 else _start_roll_off(state, best, log)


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
        return _end_match(rules, state, champion, log)
    return start_round(state, state.round + 1, _next_opener(rules, state, winners, losers), log)


# Leaving


def leave(rules: ThreesRules, state: State, seat: int, log: Log) -> State:
    """Its turn is dropped, finished or not, and the rest carry on."""
    log.append(Left(seat))
    if state.to_play == seat and state.phase != "opening":
        state = replace(state, phase="roll", rolled=(), kept=())
    state = replace(
        state,
        left=(*state.left, seat),
        order=without(seat, state.order),
        totals=with_entry(state.totals, seat, None),
    )
    if len(state.seats_in) == 1:
        return _end_match(rules, state, state.seats_in[0], log)
    if len(state.order) == 1:
        # The last seat of a roll-off has it decided, even in the middle of its turn.
        return award(rules, replace(state, rolled=(), kept=()), state.order, log)
    return state if state.to_play is not None else judge(rules, state, log)


# The end of the match


def halt(state: State) -> State:
    return replace(state, phase="over", rolled=(), kept=())


def _end_match(rules: ThreesRules, state: State, champion: int, log: Log) -> State:
    ranks = [_rank(rules, state, seat, champion) for seat in range(state.seat_count)]
    log.append(Finished(tuple(places_by(ranks))))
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
