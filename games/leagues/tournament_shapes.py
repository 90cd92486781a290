"""A tournament as the API, the pages and the league's export show it."""

from datetime import datetime
from typing import Literal
from uuid import UUID

from msgspec import Struct

from players.api.shapes import Player

TableStatus = Literal["empty", "waiting", "playing", "over", "closed"]


class Entrant(Struct, frozen=True):
    """`name` is what the league calls them. `label` also tells them from a namesake here."""

    player: Player
    name: str
    label: str
    status: Literal["active", "withdrawn"]


class Tournament(Struct, frozen=True):
    """A night or a cup. It is `running` from the start of its first round.

    `rounds` is null for a knockout. `winners` are first in its standings once it has finished.
    With `walkovers_count`, its rounds' `walkovers` earn points in the league's standings too.
    """

    id: UUID
    league: str
    name: str
    variant: str
    format: Literal["mixer", "swiss", "knockout"]
    table_size: int
    rounds: int | None
    advance: int
    cut: int | None
    points: list[int]
    counts: bool
    starts_at: datetime | None
    status: Literal["open", "running", "finished", "cancelled"]
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None
    takes_entrants: bool
    winners: list[UUID]
    entrants: list[Entrant]
    walkovers_count: bool


class TournamentTable(Struct, frozen=True):
    """`players` are in seat order, and `places` and `totals` in the same order.

    Those are null until it is `over`, and for anyone whom the result leaves out. It is `empty`
    until it has a match, and `closed` if the tournament ended first. In a knockout, `through` are
    those who go on.
    """

    id: UUID
    number: int
    players: list[UUID]
    match: UUID | None
    status: TableStatus
    places: list[int | None]
    totals: list[int | None]
    through: list[UUID]


class TournamentRound(Struct, frozen=True):
    """Only managers see a `draft`.

    A table that absences leave with fewer than two is not listed, and whoever is left has a bye.
    `name` is such as "Round 2" or "Semi-finals". In the first round after a cut, `by_lot` are those
    who tied for its last places, among whom the lot decided. From `closes_at` on, members neither
    start nor report its tables. `walkovers` are those of `byes` whom absences left alone.
    """

    number: int
    name: str
    status: Literal["draft", "playing", "over"]
    knockout: bool
    final: bool
    tables: list[TournamentTable]
    byes: list[UUID]
    absent: list[UUID]
    by_lot: list[UUID]
    closes_at: datetime | None
    walkovers: list[UUID]


class TournamentStanding(Struct, frozen=True):
    """`wins` and `points` include `byes`, and `matches` does not.

    `opponents_points` is the mean of the points of those they met. `tie_break` is what placed the
    row among those level on points, or null. `reached` is the number of the last round of a
    knockout that they were drawn in. Rows that nothing separates share a `rank`.
    """

    rank: int
    player: Player
    name: str
    status: Literal["active", "withdrawn"]
    matches: int
    wins: int
    byes: int
    points: float
    opponents_points: float
    mean_total: float | None
    reached: int | None
    tie_break: Literal["wins", "opponents_points", "mean_total"] | None


class ExportedTournament(Struct, frozen=True):
    """With the rounds that have been started."""

    tournament: Tournament
    rounds: list[TournamentRound]
    standings: list[TournamentStanding]
