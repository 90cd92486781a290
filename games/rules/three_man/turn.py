"""A throw in turn, and all that its row brings about.

A row is played in the order of this file: drinks, the hat, handing out, the race, the give. Then
come reverse and pass. Whatever needs somebody's move waits for it, and then `carry_on` plays on.
"""

from msgspec.structs import replace

from games.rules.events import Log, Rolled, TurnEnded
from games.rules.refusals import IllegalMove, WrongMove
from games.rules.seating import clockwise_from, in_words, left_of, right_of, with_entry, without
from games.rules.three_man.events import (
    Cause,
    Crowned,
    Direction,
    Drank,
    Gave,
    Gesture,
    HandedOut,
    HatCause,
    Noted,
    RaceStarted,
    Reacted,
    Reversed,
    Shed,
)
from games.rules.three_man.laps import pass_the_turn
from games.rules.three_man.moves import Crown, Give, HandOut, React
from games.rules.three_man.options import ThreeManRules
from games.rules.three_man.state import Gift, Race, State
from games.rules.three_man.table import DRINKS, RACES, in_playing_order, key_of
from games.rules.value import Seats

OPPOSITE: dict[Direction, Direction] = {
    "clockwise": "counterclockwise",
    "counterclockwise": "clockwise",
}


def throw(rules: ThreeManRules, state: State, rolled: Rolled, log: Log) -> State:
    roller, key = rolled.seat, key_of(rolled.dice)
    row, note = rules.rows[key], rules.note_on(key)
    if note and set(row).isdisjoint(RACES):
        log.append(Noted(roller, note))
    after_the_hat = tuple(e for e in in_playing_order(row) if e not in (*DRINKS, "take_hat"))
    state = replace(state, roll=rolled.roll, note=note, pending=after_the_hat)

    sheds = _sheds_the_hat(rules, state, rolled)
    for effect in row:
        if effect == "three_man" and sheds and rules.shed_drink != "old":
            continue
        if named := _who_drinks(effect, state):
            state = drink(rules, state, *named, log)

    if sheds:
        owed = row.count("three_man") if rules.shed_drink == "new" else 0
        return _shed(rules, replace(state, drinks_with_the_hat=owed), roller, log)
    on_the_table = state.three_man is None
    if "take_hat" in row or (on_the_table and "three_man" in row):
        state = put_the_hat_on(state, roller, "taken", log)
    return carry_on(rules, state, log)


def carry_on(rules: ThreeManRules, state: State, log: Log) -> State:
    """Play what is left of the row, until it needs somebody's move."""
    while state.pending:
        effect = state.pending[0]
        if effect == "hand_out":
            # These stay pending until they are handed out, which keeps their count.
            return replace(state, phase="hand_out")
        state = replace(state, pending=state.pending[1:])
        if effect in RACES:
            state = _start_race(rules, state, "thumb" if effect == "thumb" else "nose", log)
            if state.race:
                return replace(state, phase="react")
        elif effect == "give":
            return replace(state, phase="give")
        elif effect == "reverse":
            state = replace(state, direction=OPPOSITE[state.direction])
            log.append(Reversed(state.direction))
        elif effect == "pass":
            log.append(TurnEnded(state.roller))
            return pass_the_turn(rules, state, log)
    return replace(state, phase="roll")


# Drinks


def _who_drinks(effect: str, state: State) -> tuple[Seats, Cause] | None:
    roller, seats = state.roller, state.seats_in
    match effect:
        case "three_man" if state.three_man is not None:
            return (state.three_man,), "three_man"
        case "left":
            return (left_of(roller, seats),), "left"
        case "right":
            return (right_of(roller, seats),), "right"
        case "across":
            return (clockwise_from(roller, seats)[len(seats) // 2],), "across"
        case "roller":
            return (roller,), "roller"
        case "social":
            return seats, "social"
        case "others":
            return without(roller, seats), "others"
    return None


def drink(
    rules: ThreeManRules, state: State, seats: Seats, cause: Cause, log: Log, seconds: int = 0
) -> State:
    """One drink for each entry of `seats`. The cap is looked at before every one."""
    for seat in seats:
        spared = rules.drink_cap is not None and state.drinks[seat] >= rules.drink_cap
        log.append(Drank(seat, cause, seconds, spared))
        if not spared:
            state = replace(
                state,
                drinks=with_entry(state.drinks, seat, state.drinks[seat] + 1),
                seconds=with_entry(state.seconds, seat, state.seconds[seat] + seconds),
            )
    return state


# The hat


def _sheds_the_hat(rules: ThreeManRules, state: State, rolled: Rolled) -> bool:
    """One given die sheds the hat only if the row would, whatever the other die showed."""
    first, *second = rolled.dice
    return rolled.seat == state.three_man and all(
        key_of((first, other)) in rules.shedding_rows for other in second or range(1, 7)
    )


def _shed(rules: ThreeManRules, state: State, seat: int, log: Log) -> State:
    log.append(Shed(seat))
    if rules.after_shed == "table":
        return carry_on(rules, replace(state, three_man=None, shedder=None), log)
    return replace(state, phase="crown", three_man=None, shedder=seat)


def crown(rules: ThreeManRules, state: State, seat: int, move: Crown, log: Log) -> State:
    others = without(seat, state.seats_in)
    if move.to not in others:
        raise IllegalMove(f"Crown another seat that is in, from {in_words(others)}.")
    owed = (move.to,) * state.drinks_with_the_hat
    state = put_the_hat_on(state, move.to, "crown", log, by=seat)
    return carry_on(rules, drink(rules, state, owed, "three_man", log), log)


def put_the_hat_on(
    state: State, seat: int, cause: HatCause, log: Log, by: int | None = None
) -> State:
    """Nothing happens to a seat that wears the hat already."""
    if seat == state.three_man:
        return state
    log.append(Crowned(seat, cause, by))
    return replace(state, three_man=seat, shedder=None, drinks_with_the_hat=0)


# Handing out


def hand_out(rules: ThreeManRules, state: State, seat: int, move: HandOut, log: Log) -> State:
    count, others = state.pending.count("hand_out"), without(seat, state.seats_in)
    if len(move.to) != count or not set(move.to) <= set(others):
        raise IllegalMove(f"Hand out exactly {count}, each to any of {in_words(others)}.")
    log.append(HandedOut(seat, move.to))
    state = drink(rules, state, move.to, "hand_out", log)
    return carry_on(rules, replace(state, pending=state.pending[count:]), log)


# The race: the last to react drinks


def _start_race(rules: ThreeManRules, state: State, gesture: Gesture, log: Log) -> State:
    racers = state.seats_in if rules.races else ()
    log.append(RaceStarted(gesture, state.roll, racers, state.note))
    return replace(state, race=Race(gesture, state.roll, (), racers) if racers else None)


def react(
    rules: ThreeManRules, state: State, race: Race, seat: int, move: React, log: Log
) -> State:
    if move.roll not in (None, race.roll):
        raise WrongMove(f"The race now running began with roll {race.roll}, not roll {move.roll}.")
    log.append(Reacted(seat, move.last))
    if move.last:
        return lose_race(rules, state, race, (seat,), log)
    return race_on_without(rules, state, replace(race, reacted=(*race.reacted, seat)), seat, log)


def race_on_without(rules: ThreeManRules, state: State, race: Race, seat: int, log: Log) -> State:
    waiting = without(seat, race.waiting)
    if len(waiting) == 1:
        return lose_race(rules, state, race, waiting, log)
    return replace(state, race=replace(race, waiting=waiting))


def lose_race(rules: ThreeManRules, state: State, race: Race, losers: Seats, log: Log) -> State:
    state = drink(rules, state, losers, race.gesture, log)
    return carry_on(rules, replace(state, race=None), log)


# The give: others throw the roller's dice, and drink what they throw unless the two match


def give(state: State, seat: int, move: Give, log: Log) -> State:
    others = without(seat, state.seats_in)
    if len(move.to) not in (1, 2) or len(set(move.to) & set(others)) < len(move.to):
        raise IllegalMove(
            f"Give to one other seat, or to two different ones, from {in_words(others)}."
        )
    log.append(Gave(seat, move.to))
    return replace(state, phase="roll", gift=Gift(seat, move.to, dice=()))


def throw_given(rules: ThreeManRules, state: State, gift: Gift, rolled: Rolled, log: Log) -> State:
    if not gift.holders:
        # The giver's throw after a backfire is no row, so it cannot shed the hat.
        return _settle(rules, state, {gift.giver: 2 * sum(rolled.dice)}, "backfire", log)
    if _sheds_the_hat(rules, state, rolled):
        # The hat stays on until the give is settled.
        state = replace(state, shedder=rolled.seat)
    gift = replace(gift, dice=gift.dice + rolled.dice)
    if gift.holders:
        return replace(state, gift=gift)
    if gift.dice[0] != gift.dice[1] or rules.backfire == "none":
        thrown = gift.dice if len(gift.to) == 2 else (sum(gift.dice),)
        return _settle(rules, state, dict(zip(gift.to, thrown, strict=True)), "give", log)
    if rules.backfire == "throw_doubled":
        return replace(state, gift=gift)
    owed = sum(gift.dice) * (2 if rules.backfire == "doubled" else 1)
    return _settle(rules, state, {gift.giver: owed}, "backfire", log)


def _settle(
    rules: ThreeManRules, state: State, owed: dict[int, int], cause: Cause, log: Log
) -> State:
    for seat, amount in owed.items():
        if rules.give_in == "seconds":
            state = drink(rules, state, (seat,), cause, log, seconds=amount)
        else:
            state = drink(rules, state, (seat,) * amount, cause, log)
    state = replace(state, gift=None)
    if state.shedder is not None:
        return _shed(rules, state, state.shedder, log)
    return carry_on(rules, state, log)
