"""Which seat a token is moving for."""

from games.matches.snapshots import Snapshot
from games.rules.moves import Move
from games.rules.referee import who_is_to_move
from games.rules.refusals import NotYourTurn, WrongMove
from games.rules.seating import in_words
from games.rules.value import Seats
from players.core.caller import Caller
from players.core.problems import Forbidden, Invalid


def seats_of(caller: Caller, snapshot: Snapshot, named: int | None) -> Seats:
    held = snapshot.seats_moved_by(caller)
    if held and named in (None, *held):
        return held
    if (accounts := snapshot.seats_held_by(caller.id)) and named in (None, *accounts):
        caller.check_scope("manage")
    if not held:
        raise Forbidden("This token holds no seat in this match. Join it, or use another token.")
    raise Forbidden(f"This token holds {in_words(held)}, not seat {named}.")


def seat_to_move(snapshot: Snapshot, move: Move, held: Seats, named: int | None) -> int:
    if named is None and not move.in_turn:
        if len(held) > 1:
            raise Invalid.at("seat", detail=f"This token holds {in_words(held)}. Say which.")
        named = held[0]
    if named is not None and not move.must_be_awaited:
        return named
    awaiting = snapshot.awaiting
    awaited = [each.seat for each in awaiting if each.seat in held]
    if not awaited:
        raise NotYourTurn(f"{who_is_to_move(awaiting)}; this token holds {in_words(held)}.")
    if named is not None and named not in awaited:
        raise WrongMove(f"{who_is_to_move(awaiting)}, not seat {named}.")
    return awaited[0] if named is None else named
