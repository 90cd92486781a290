"""A very long match with real dice. It runs in `trey shell`, and writes many moves to a commit."""

from random import Random
from uuid import UUID

from games.matches.change import advance
from games.matches.store.row_lock import commit, locked
from games.rules.events import Log
from games.rules.moves import Move, Roll
from games.rules.referee import Step
from games.rules.threes.moves import Keep
from games.rules.threes.state import State

SEATS = 8
NEW_MATCH = {
    "seats": [{"guest": str(number)} for number in range(SEATS)],
    "rules": {"target": 99},
    "real_dice": True,
}
AT_A_TIME = 1000


def play_to(match_id: str, events: int) -> None:
    rng = Random(0)
    while _commit_moves(UUID(match_id), min(AT_A_TIME, events), rng) < events:
        pass
    # Undo takes back a whole commit, so the last is a single move.
    _commit_moves(UUID(match_id), 1, rng)


def _commit_moves(match_id: UUID, events: int, rng: Random) -> int:
    with locked(match_id) as snapshot:
        referee, position, log = snapshot.referee, snapshot.position, Log()
        assert position
        while len(log) < events:
            seat = referee.awaiting(position)[0].seat
            position, more = referee.play(position, seat, _move(position.state, seat, rng))
            log += more
        return commit(advance(snapshot, Step(position, log))).after.match.version


def _move(state: State, seat: int, rng: Random) -> Move:
    """One die is kept at a time, and the seats win by turns, so that nobody reaches the target."""
    if state.rolled:
        return Keep(positions=(0,))
    first = 3 if seat == state.round % SEATS else rng.choice((4, 5))
    return Roll(faces=(first, *(rng.randint(1, 6) for _ in range(4 - len(state.kept)))))
