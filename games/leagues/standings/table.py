"""A league's table, for one season or for all time."""

from typing import Literal, cast
from uuid import UUID

from msgspec import Struct
from msgspec.structs import asdict

from games.leagues.standings.cache import History, Scope, cached_totals, trace_ratings
from games.leagues.standings.ranking import Ranked, ranked
from games.models import League, Membership, Season
from games.models.season import usual_tie_breaks
from games.reviews.form import NO_FORM, Form
from players.api.shapes import Player
from players.names import folded

TieBreakName = Literal["wins", "head_to_head", "mean_total", "rating"]


class Standing(Struct, frozen=True):
    """A member's row, over the ranked matches that are finished and not voided.

    `tie_break` is what placed it among those level on points, or null. Rows that nothing
    separates share a `rank`. A row short of the season's minimum of matches is not `qualified`,
    and comes after all that are. `reference` is null to outsiders. `accuracy`, `luck` and
    `luck_points` are as in a player's statistics.
    """

    rank: int
    player: Player
    reference: str | None
    matches: int
    wins: int
    points: float
    rating: float
    mean_total: float | None
    qualified: bool
    tie_break: TieBreakName | None
    accuracy: float | None
    luck: float | None
    luck_points: float | None


class Meetings(Struct, frozen=True):
    """The matches in which one player placed above, below and level with another."""

    wins: int
    losses: int
    ties: int


def standings(league: League, season: Season | None = None, inside: bool = True) -> list[Standing]:
    """Of those who have played. `inside` is for members and organisers."""
    totals = cached_totals(Scope.of(league, season))
    members = league.memberships.admitted().select_related("player")
    by_name = sorted(members, key=lambda member: (folded(member.player.name), member.id))
    played = {each.player_id: each for each in by_name if each.player_id in totals.records}
    table = ranked(
        [totals.records[player_id] for player_id in played],
        season.minimum_matches if season else 0,
        season.tie_breaks if season else usual_tie_breaks(),
    )
    return [
        _standing(row, played[id], totals.forms.get(id, NO_FORM), inside)
        for row in table
        for id in [row.record.player_id]
    ]


def rating_history(league: League, season: Season | None = None) -> History:
    """Each player's rating after each of their matches. It is shared, so leave it as it is."""
    return trace_ratings(Scope.of(league, season))


def head_to_head(league: League, season: Season | None = None) -> dict[tuple[UUID, UUID], Meetings]:
    records = cached_totals(Scope.of(league, season)).records
    meetings = {}
    for one, record in records.items():
        for other, met in record.met.items():
            wins, losses = record.beat[other], records[other].beat[one]
            meetings[one, other] = Meetings(wins, losses, met - wins - losses)
    return meetings


def _standing(row: Ranked, member: Membership, form: Form, inside: bool) -> Standing:
    return Standing(
        rank=row.rank,
        player=Player.of(member.player),
        reference=(inside and member.reference) or None,
        matches=row.record.matches,
        wins=row.record.wins,
        points=round(float(row.record.points), 2),
        rating=row.record.rating,
        mean_total=row.record.mean_total,
        qualified=row.qualified,
        tie_break=cast(TieBreakName | None, row.tie_break),
        **asdict(form),
    )
