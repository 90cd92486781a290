"""A log of Threes, folded into its rounds and their completed turns."""

from collections.abc import Iterator

from msgspec import Struct, field

from games.rules.seating import clockwise_from
from games.rules.value import Dice, Seats
from games.stats.threes.logged_matches import LoggedMatch
from games.stats.threes.review_figures import ReviewFigures


class PlayedTurn(Struct, gc=False):
    seat: int
    #: 0 in the round proper.
    roll_off: int
    #: How many turns of its round, or of its roll-off, were completed before it.
    position: int
    rolls: int = 0
    kept: Dice = ()
    total: int = 0
    moon: bool = False
    luck: float = 0
    cost: float = 0


class PlayedRound(Struct, gc=False):
    """An opening is round 0, and has throws but no turns."""

    number: int
    #: Those who were in when it began, the opener first.
    order: Seats = ()
    turns: list[PlayedTurn] = field(default_factory=list)
    #: Each with its seat. Those of a turn that was cut short are here too.
    throws: list[tuple[int, Dice]] = field(default_factory=list)
    roll_offs: list[Seats] = field(default_factory=list)
    winners: Seats = ()
    losers: Seats = ()
    had_a_leaver: bool = False


def played_rounds(match: LoggedMatch, review: ReviewFigures | None) -> Iterator[PlayedRound]:
    """Without a review, no turn has any luck or cost."""
    steps = {step.event: step for each in review.rounds for step in each.steps} if review else {}
    seats_in = set(range(len(match.facts.seats)))
    playing: PlayedRound | None = None
    turn: PlayedTurn | None = None
    position = 0
    for line in match.lines():
        kind, fields = line.type, line.fields
        if kind == "round_started":
            if playing:
                yield playing
            playing, turn, position = PlayedRound(fields.round), None, 0
        elif playing is None:
            continue
        elif kind == "rolled":
            playing.order = playing.order or clockwise_from(fields.seat, tuple(sorted(seats_in)))
            playing.throws.append((fields.seat, fields.dice))
            if turn is None or turn.seat != fields.seat:
                turn = PlayedTurn(fields.seat, len(playing.roll_offs), position)
            turn.rolls += 1
            turn.luck += steps[line.number].luck if line.number in steps else 0
        elif kind == "kept" and turn:
            turn.kept += fields.faces
            turn.cost += steps[line.number].cost if line.number in steps else 0
        elif kind == "turn_ended" and turn:
            turn.total, turn.moon = fields.total, fields.moon
            playing.turns.append(turn)
            turn, position = None, position + 1
        elif kind == "roll_off":
            playing.roll_offs.append(fields.seats)
            turn, position = None, 0
        elif kind == "left":
            seats_in.discard(fields.seat)
            playing.had_a_leaver = True
        elif kind == "round_ended":
            playing.winners, playing.losers = fields.winners, fields.losers
            seats_in -= {seat for seat in fields.losers if not fields.scores[seat]}
    if playing:
        yield playing
