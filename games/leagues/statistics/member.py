"""One member's statistics, with all that a page about them draws."""

from datetime import datetime
from uuid import UUID

from msgspec import Struct

from games.leagues.filters import Filter
from games.leagues.standings.roster import roster_of
from games.leagues.statistics.cache import tally_of
from games.leagues.statistics.document import figures_of
from games.leagues.statistics.tally import Career, Outing, Tally
from games.models import League
from games.stats.threes.player import ThreesFigures
from games.stats.totals import mean_total
from games.strategy.figures import tidy
from players.core.pauses import with_pauses
from players.core.problems import NotFound

#: Form is over this many of the latest matches.
RECENT = 10
#: More would not show on a phone, or be read out to the end.
MOST_POINTS = 100
MOST_RIVALS = 10


class FormAfter(Struct, frozen=True):
    """The member's `number`th match, at a table of so many `seats`, and how they stood after it.

    `form` is the share of their last ten matches that they won. `mean_total` is over the same ten.
    """

    number: int
    match: UUID
    played_at: datetime
    place: int
    seats: int
    rating: float
    form: float
    mean_total: float | None


class Rival(Struct, frozen=True):
    """The matches in which the member placed above, below and level with `player`."""

    player: UUID
    name: str
    wins: int
    losses: int
    ties: int


class MemberStats(Struct, frozen=True):
    """`threes` is null if the member played none of the matches covered.

    `history` has at most 100 of their matches, evenly spread and ending with the latest.
    `perfect_counts` is what `total_counts` would be, on average, from the play with the least mean
    total. `rivals` are the ten whom they met most. A namesake's `name` has a number after it, or
    for members the league's reference.
    """

    player: UUID
    name: str
    threes: ThreesFigures | None
    history: list[FormAfter]
    perfect_counts: list[float]
    rivals: list[Rival]


def member_stats(league: League, filter: Filter, player_id: UUID, is_member: bool) -> MemberStats:
    roster = roster_of(league, is_member)
    if player_id not in roster:
        raise NotFound("This league has no such member. They may have been merged with another.")
    tally, name = tally_of(league, filter), roster[player_id].label
    if (career := tally.careers.get(player_id)) is None:
        return MemberStats(player_id, name, None, [], Career().perfect_counts(), [])
    rivals = [
        Rival(id, roster[id].label, *met) for id, met in _met(tally, player_id) if id in roster
    ]
    rivals.sort(key=lambda rival: -(rival.wins + rival.losses + rival.ties))
    return MemberStats(
        player_id,
        name,
        figures_of(tally, player_id),
        _history(career.outings),
        [tidy(count, 4) for count in career.perfect_counts()],
        rivals[:MOST_RIVALS],
    )


def _met(tally: Tally, player_id: UUID) -> list[tuple[UUID, tuple[int, int, int]]]:
    own, records = tally.totals.records[player_id], with_pauses(tally.totals.records.values())
    return [(other.player_id, own.against(other)) for other in records if other.number in own.met]


def _history(outings: list[Outing]) -> list[FormAfter]:
    points = min(len(outings), MOST_POINTS)
    numbers = (len(outings) * n // points for n in range(1, points + 1))
    return [_form_after(number, outings[max(0, number - RECENT) : number]) for number in numbers]


def _form_after(number: int, recent: list[Outing]) -> FormAfter:
    last, turns = recent[-1], sum(each.turns for each in recent)
    return FormAfter(
        number,
        last.match,
        last.played_at,
        last.place,
        last.seats,
        last.rating,
        form=tidy(sum(each.place == 1 for each in recent) / len(recent), 4),
        mean_total=mean_total(sum(each.sum_of_totals for each in recent), turns),
    )
