"""The moves of every game, as the actions of one viewset."""

from games.api.moves.shared import SharedMoves
from games.api.moves.three_man import ThreeManMoves
from games.api.moves.threes import ThreesMoves


class Moves(ThreesMoves, ThreeManMoves, SharedMoves):
    """A move stores the answer to its `Idempotency-Key` in its own statement."""
