"""A give: others throw the roller's dice, and drink what they throw unless the two match."""

from msgspec.structs import replace

from games.rules.events import Log, Rolled
from games.rules.refusals import IllegalMove
from games.rules.seating import in_words, without
from games.rules.three_man.drinks import drink
from games.rules.three_man.events import Gave
from games.rules.three_man.moves import Give
from games.rules.three_man.options import ThreeManRules
from games.rules.three_man.state import Gift, State
from games.rules.three_man.throw import carry_on, shed, sheds_the_hat


def give(state: State, seat: int, move: Give, log: Log) -> State:
    others = without(seat, state.seats_in)
    if len(move.to) not in (1, 2) or len(set(move.to) & set(others)) < len(move.to):
        raise IllegalMove(
            f"Give to one other seat, or to two different ones, from {in_words(others)}."
        )
    log.append(Gave(seat, move.to))
    return replace(state, phase="roll", gift=Gift(seat, move.to, dice=()))


def throw_given(rules: ThreeManRules, state: State, gift: Gift, rolled: Rolled, log: Log) -> State:
    if sheds_the_hat(state, rolled.seat, rolled.dice):
        # The hat stays on until the give is settled.
        state = replace(state, shedder=rolled.seat)
    gift = replace(gift, dice=gift.dice + rolled.dice)
    if gift.holders:
        return replace(state, gift=gift)
    state = _settle(rules, replace(state, gift=None), gift, log)
    return carry_on(rules, state, log) if state.shedder is None else shed(state, state.shedder, log)


def _settle(rules: ThreeManRules, state: State, gift: Gift, log: Log) -> State:
    if gift.dice[0] == gift.dice[1]:
        return drink(rules, state, gift.giver, "backfire", log, seconds=sum(gift.dice))
    thrown = gift.dice if len(gift.to) == 2 else (sum(gift.dice),)
    for seat, seconds in zip(gift.to, thrown, strict=True):
        state = drink(rules, state, seat, "give", log, seconds)
    return state
