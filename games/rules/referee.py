"""What is the same at every table: whose move it is, where the dice come from, and the clock."""

import re
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple

from msgspec.structs import replace

from games.rules import dice
from games.rules.events import Abandoned, Finished, Left, Log, Rolled, TimedOut
from games.rules.game import AnyGame, Awaited, S
from games.rules.moves import Leave, Move, Penalty, Roll
from games.rules.options import GameRules
from games.rules.refusals import IllegalMove, NotYourTurn, SecretMissing, WrongMove
from games.rules.seating import in_words, with_entry
from games.rules.value import Dice, Seats, Value

MISSES_TO_LEAVE = 3


class Position(Value, Generic[S], frozen=True):
    """All there is to know of a match in play. Its size does not grow with the match."""

    state: S
    #: By seat, how many moves in a row the clock has made.
    misses: tuple[int, ...]
    rolls: int = 0
    mix: str = ""
    have_rolled: Seats = ()


AnyPosition = Position[Any]


class Step(NamedTuple):
    position: AnyPosition
    events: Log


@dataclass(frozen=True, slots=True, repr=False)
class Referee:
    game: AnyGame
    rules: GameRules
    #: None when the table throws its own dice.
    secret: bytes | None
    #: The server throws the dice, but cannot open their secret. All but a roll can be judged.
    sealed: bool = False

    def start(self, seat_count: int) -> Step:
        log: Log = []
        state = self.game.start(self.rules, seat_count, log)
        return Step(Position(state, misses=(0,) * seat_count), log)

    def awaiting(self, position: AnyPosition) -> tuple[Awaited, ...]:
        return self.game.awaiting(self.rules, position.state)

    def play(self, position: AnyPosition, seat: int, move: Move) -> Step:
        self._check(position, seat, move)
        its_own = not (isinstance(move, Penalty) and move.by_host)
        if position.misses[seat] and its_own:
            position = replace(position, misses=with_entry(position.misses, seat, 0))
        log: Log = []
        return Step(self._make(position, seat, move, log), log)

    def time_out(self, position: AnyPosition) -> Step:
        """The clock has run out on every awaited seat."""
        late = self._running(position)
        seats = [each.seat for each in late]
        log: Log = [TimedOut(seat) for seat in seats]
        misses = tuple(n + (seat in seats) for seat, n in enumerate(position.misses))
        move = self.game.plain_move(self.rules, position.state, late[0])
        position = self._make(replace(position, misses=misses), seats[0], move, log)
        for seat in seats:
            still_playing = position.state.phase != "over" and seat in position.state.seats_in
            if misses[seat] >= MISSES_TO_LEAVE and still_playing:
                position = self._make(position, seat, Leave(), log)
        return Step(position, log)

    def stop(
        self, position: AnyPosition, reason: Literal["called_off", "idle", "deserted"]
    ) -> Step:
        """End the match now. A game that nobody wins has lost nothing, and counts as finished."""
        self._running(position)
        no_places = Finished((None,) * position.state.seat_count)
        ending = Abandoned(reason) if self.game.has_winner else no_places
        return Step(replace(position, state=self.game.halt(position.state)), [ending])

    def arrive(self, position: AnyPosition, seat: int) -> Step:
        """A newcomer takes the next number, and someone who left takes their own seat back."""
        self._running(position)
        state = position.state
        is_next = seat == state.seat_count and seat + 1 in self.game.seats
        if not is_next and seat not in state.left:
            raise WrongMove(f"Seat {seat} has not left, and is not the next at this table.")
        log: Log = []
        state = self.game.arrive(self.rules, state, seat, log)
        misses = with_entry(position.misses, seat, 0)
        return Step(replace(position, state=state, misses=misses), log)

    def leave(self, position: AnyPosition, left: Left) -> Step:
        """To the game, a seat that is removed has simply left."""
        position, (_, *caused) = self.play(position, left.seat, Leave())
        return Step(position, [left, *caused])

    def desert(self, position: AnyPosition, seat: int, removed: bool = False) -> Step:
        """A seat goes, and nobody is to win by it: only bots are left, or whoever removed it."""
        self._check(position, seat, Leave())
        if not self.game.has_winner:
            # Its log shows no reason for the end, so this has to replay as a plain leave.
            left = self.leave(position, Left(seat, removed))
            if not self.awaiting(left.position):
                return left
            stopped = self.stop(left.position, "deserted")
            return Step(stopped.position, [*left.events, *stopped.events])
        state = replace(position.state, left=(*position.state.left, seat))
        stopped = self.stop(replace(position, state=state), "deserted")
        return Step(stopped.position, [Left(seat, removed), *stopped.events])

    def check_belongs(self, move: Move) -> None:
        if type(move) not in self.game.moves:
            moves = ", ".join(each.name for each in self.game.moves)
            raise WrongMove(f"{self.game.name} has no {move.name}. Its moves are {moves}.")

    def _running(self, position: AnyPosition) -> tuple[Awaited, ...]:
        """What is awaited, which in a running match is always something."""
        if awaiting := self.awaiting(position):
            return awaiting
        raise WrongMove("The match is over.")

    def _check(self, position: AnyPosition, seat: int, move: Move) -> None:
        self.check_belongs(move)
        awaiting = self._running(position)
        if not move.must_be_awaited:
            if seat not in position.state.seats_in:
                raise WrongMove(f"Seat {seat} is no longer in the match.")
            return
        awaited = next((each for each in awaiting if each.seat == seat), None)
        if awaited is None:
            raise NotYourTurn(f"{who_is_to_move(awaiting)}, not seat {seat}.")
        if move.name not in awaited.actions:
            raise WrongMove(f"Seat {seat} is to {awaited.actions[0]}, not to {move.name}.")

    def _make(self, position: AnyPosition, seat: int, move: Move, log: Log) -> AnyPosition:
        if not isinstance(move, Roll):
            state = self.game.apply(self.rules, position.state, seat, move, log)
            return replace(position, state=state)
        if self.sealed:
            raise SecretMissing(
                "This server lacks the key to this match's dice. Ask its operator to put the key "
                "back in TREY_DICE_KEY, or finish the match."
            )
        mix, number = self._mix(position, seat, move.salt), position.rolls + 1
        count = self.awaiting(position)[0].dice or 0
        rolled = Rolled(seat, number, self._dice(move, mix, number, count), move.salt)
        log.append(rolled)
        state = self.game.throw(self.rules, position.state, rolled, log)
        have_rolled = tuple(sorted({*position.have_rolled, seat}))
        return Position(state, position.misses, number, mix, have_rolled)

    def _mix(self, position: AnyPosition, seat: int, salt: str | None) -> str:
        if salt is None:
            return position.mix
        if self.secret is None:
            raise IllegalMove("Real dice take no salt. Send only faces.")
        if seat in position.have_rolled:
            raise IllegalMove(f"Only seat {seat}'s first roll may carry a salt. Roll without one.")
        if not re.fullmatch(dice.SALT_PATTERN, salt):
            raise IllegalMove("A salt is 1 to 64 of the characters A-Z, a-z, 0-9, _ and -.")
        return dice.salted(position.mix, salt)

    def _dice(self, roll: Roll, mix: str, number: int, count: int) -> Dice:
        if self.secret is not None:
            if roll.faces is not None:
                raise IllegalMove("The server throws the dice of this match. Roll without faces.")
            return dice.draw(self.secret, mix, number, count)
        if roll.faces is None or len(roll.faces) != count:
            raise IllegalMove(f"This table throws its own dice. Report exactly {count} in faces.")
        if not all(1 <= face <= 6 for face in roll.faces):
            raise IllegalMove("A die shows 1 to 6. Report the faces as they fell.")
        return roll.faces


def who_is_to_move(awaiting: tuple[Awaited, ...]) -> str:
    """Such as "Seat 1 is to roll"."""
    seats = tuple(each.seat for each in awaiting)
    verb = "are" if len(seats) > 1 else "is"
    return f"{in_words(seats).capitalize()} {verb} to {awaiting[0].actions[0]}"
