"""Playing a match again from its log, and checking that every event is what the rules give."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from games.rules import events as shared
from games.rules.events import Event
from games.rules.moves import Roll
from games.rules.referee import AnyPosition, Referee, Step
from games.rules.refusals import IllegalMove, Refusal
from games.rules.undone import keep_or_take_back
from games.rules.value import Dice, Value

BEFORE_THE_START = (shared.Joined, shared.Left, shared.Freed, shared.Idled, shared.SecretReplaced)


class Mismatch(Exception):
    """The log is not what the rules and the dice give."""


class Played(Value, frozen=True):
    """One move, or other step of a running match: its events, and the position that it left."""

    first: int
    events: Sequence[Event]
    position: AnyPosition

    @property
    def last(self) -> int:
        return self.first + len(self.events) - 1


@dataclass(frozen=True, slots=True, repr=False)
class _TrustingReferee(Referee):
    """Takes some rolls as they are logged, because the secret that they came from is lost."""

    trusted: Mapping[int, Dice] = field(default_factory=dict)

    def _dice(self, roll: Roll, mix: str, number: int, count: int) -> Dice:
        if number not in self.trusted:
            return Referee._dice(self, roll, mix, number, count)
        if len(self.trusted[number]) != count:
            raise IllegalMove(f"Roll {number} should be of {count} dice.")
        return self.trusted[number]


def rolls_of_lost_secrets(log: Sequence[Event]) -> dict[int, Dice]:
    """By number, the rolls from before the secret was last replaced."""
    replaced_at = [at for at, event in enumerate(log) if type(event) is shared.SecretReplaced]
    before = log[: max(replaced_at, default=0)]
    return {event.roll: event.dice for event in before if isinstance(event, shared.Rolled)}


def replay(referee: Referee, log: Sequence[Event]) -> list[Played]:
    """The steps that stand, from the start of play; those taken back are left out.

    It is empty if no play began: the match waits, was called off first, or was only reported.
    """
    return standing_steps(steps(referee, log))


def standing_steps(every_step: Iterable[Played]) -> list[Played]:
    kept: list[tuple[int, Played]] = []
    for step in every_step:
        keep_or_take_back(kept, step.first, step.events[0], step)
    return [step for _, step in kept]


def steps(referee: Referee, log: Sequence[Event]) -> Iterator[Played]:
    """Every step from the start of play, one at a time, `undone` ones too."""
    at = _skip_the_lobby(log)
    if at == len(log):
        return
    if trusted := rolls_of_lost_secrets(log):
        referee = _TrustingReferee(referee.game, referee.rules, referee.secret, trusted=trusted)
    kept: list[tuple[int, Played]] = []
    while at < len(log):
        try:
            position, expected = _step(referee, [step for _, step in kept[-2:]], log, at)
        except Refusal as refusal:
            raise Mismatch(f"Event {at + 1} is against the rules. {refusal}") from refusal
        _compare(expected, log, at)
        played = Played(at + 1, expected, position)
        keep_or_take_back(kept, played.first, expected[0], played)
        yield played
        at += len(expected)


def _skip_the_lobby(log: Sequence[Event]) -> int:
    if not log or not isinstance(log[0], shared.Created):
        raise Mismatch("Event 1 should be created.")
    at = 1
    while at < len(log) and isinstance(log[at], BEFORE_THE_START):
        at += 1
    rest = [type(event) for event in log[at : at + 3]]
    return len(log) if rest in ([shared.Abandoned], [shared.Reported, shared.Finished]) else at


def _step(referee: Referee, latest: list[Played], log: Sequence[Event], at: int) -> Step:
    """`latest` has the last two steps that were not taken back, as far as there are any."""
    event, following = log[at], log[at + 1] if at + 1 < len(log) else None
    if not latest:
        if not isinstance(event, shared.Started) or len(event.seats) not in referee.game.seats:
            raise Mismatch(f"Event {at + 1} should start a match of {referee.game.name}.")
        position, events = referee.start(len(event.seats))
        return Step(position, [event, *events])
    position = latest[-1].position
    if isinstance(event, shared.Undone) and referee.secret is None and _is_a_move(latest[-1]):
        # It may be the very move that ended the match.
        return Step(latest[-2].position, [shared.Undone(latest[-1].first, latest[-1].last)])
    if position.state.phase == "over":
        raise Mismatch(f"Event {at + 1} comes after the end of the match.")
    match event:
        case shared.TimedOut() if referee.secret and referee.rules.move_seconds:
            return referee.time_out(position)
        case shared.Idled() | shared.SecretReplaced():
            return Step(position, [event])
        case shared.Arrived():
            return referee.arrive(position, event.seat)
        case shared.Left() if following == shared.Abandoned("deserted"):
            return referee.desert(position, event.seat, event.removed)
        case shared.Left():
            return referee.leave(position, event)
        case shared.Abandoned():
            return referee.stop(position, event.reason)
        case shared.Finished() if not referee.game.has_winner:
            return referee.stop(position, "called_off")
    if not (made := event.as_move()):
        raise Mismatch(f"Event {at + 1} is {event.type}, which no move has caused.")
    seat, move = made
    if isinstance(move, Roll) and referee.secret is not None:
        move = replace(move, faces=None)
    return referee.play(position, seat, move)


def _is_a_move(step: Played) -> bool:
    """Undo stops at anything else: the start, an arrival, a removal, a `finish`."""
    return step.events[0].mover() is not None


def _compare(expected: Sequence[Event], log: Sequence[Event], at: int) -> None:
    for number, event in enumerate(expected, at + 1):
        if number > len(log):
            raise Mismatch(f"Event {number} is missing. It should be {_json(event)}.")
        if log[number - 1] != event:
            raise Mismatch(f"Event {number} is {_json(log[number - 1])}, not {_json(event)}.")


def _json(event: Event) -> str:
    return msgspec.json.encode(event).decode()
