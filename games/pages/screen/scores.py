"""The scores of a league's tables while they are played.

They are looked up by the clock and not sent by each move, so a move pays nothing for a screen.
"""

from uuid import UUID

from msgspec import Struct

from games.leagues.standings.memo import Memos
from games.matches.snapshots import Snapshot, read_matches
from games.rules.threes.options import ThreesRules
from games.rules.threes.state import State
from players.core.db import prepared

IN_PLAY = """
    SELECT m.id, m.version FROM games_tournament t JOIN games_match m ON m.tournament_id = t.id
    WHERE t.league_id = %s AND t.status = 'running' AND m.status = 'playing' ORDER BY m.id
"""
UNITS = {"tally": "marks", "lives": "lives", "total": "sums"}


class SeatScore(Struct, frozen=True):
    score: int
    #: In this round or roll-off.
    total: int | None
    to_play: bool


class TableScores(Struct, frozen=True):
    note: str
    players: dict[UUID, SeatScore]


Scores = dict[UUID, TableScores]
SCORES = Memos[Scores](kept=32)


def live_scores(league_id: int) -> Scores:
    """By match. While nobody moves, it is one small statement."""
    return SCORES.get(league_id, lambda: prepared.rows(IN_PLAY, [league_id]), _read)


def _read(versions: list[tuple[UUID, int]]) -> Scores:
    snapshots = read_matches([id for id, _ in versions]) if versions else []
    return {each.match.id: scores for each in snapshots if (scores := _scores_of(each))}


def _scores_of(snapshot: Snapshot) -> TableScores | None:
    state, rules = snapshot.position and snapshot.position.state, snapshot.referee.rules
    if not isinstance(state, State) or not isinstance(rules, ThreesRules):
        return None
    awaited = {each.seat for each in snapshot.awaiting}
    players = {
        seat.player.id: SeatScore(
            state.scores[seat.number],
            state.totals[seat.number] if state.round else None,
            seat.number in awaited,
        )
        for seat in snapshot.seats
        if seat.player
    }
    return TableScores(UNITS[rules.scoring] if state.round else "who opens?", players)
