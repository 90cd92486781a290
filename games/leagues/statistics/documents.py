"""Statistics as JSON: a league's, and one member's with all that a page about them draws."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Literal, NamedTuple, cast
from uuid import UUID

from msgspec import Raw, Struct
from msgspec.json import encode
from msgspec.structs import asdict

from games.leagues.dice_fairness import Fairness
from games.leagues.filters import Filter
from games.leagues.standings.memo import Memos
from games.leagues.standings.ratings import Rated, ratings_of
from games.leagues.standings.revisions import version_of
from games.leagues.standings.roster import roster_of
from games.leagues.statistics.cache import tally_of, tally_version
from games.leagues.statistics.positions import PositionResults
from games.leagues.statistics.tally import Appearance, Career, LeagueRecords, Tally
from games.models import League
from games.stats.downloads import digest_tag
from games.stats.threes.player import Streaks, ThreesFigures
from games.stats.totals import mean_total
from games.strategy.figures import tidy
from players.core.pauses import with_pauses
from players.core.problems import NotFound

STATISTICS_FORMAT = 1
#: A member's form is over this many of the latest matches.
RECENT = 10
#: More would not show on a phone, or be read out to the end.
MOST_POINTS = 100
MOST_RIVALS = 10


class MemberFigures(Struct, frozen=True):
    """`name` is what the league calls them."""

    player: UUID
    name: str
    threes: ThreesFigures


class HeadToHead(Struct, frozen=True, gc=False):
    """The matches in which `player` placed above, below and level with `opponent`."""

    player: UUID
    opponent: UUID
    wins: int
    losses: int
    ties: int


class RatingAfter(Struct, frozen=True, gc=False):
    match: UUID
    played_at: datetime
    rating: float


class RatingHistory(Struct, frozen=True):
    """A player's rating after each of their matches, in the order of play."""

    player: UUID
    history: list[RatingAfter]


class DiceCounts(Struct, frozen=True):
    """`counts` are for the faces from 1 to 6. `chance` is that of fair dice being at least this
    uneven, and null for fewer than 60 dice."""

    source: Literal["server", "real"]
    counts: list[int]
    chance: float | None


class LeagueStats(Struct, frozen=True):
    """Over the matches that the standings cover. `players` are the members who played in one.

    `head_to_head` has each two who have met, both ways round. Ignore fields that you do not know.
    """

    format: int
    players: list[MemberFigures]
    head_to_head: list[HeadToHead]
    ratings: list[RatingHistory]
    by_position: list[PositionResults]
    dice: list[DiceCounts]
    records: LeagueRecords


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


class Encoded(NamedTuple):
    body: bytes
    etag: str


DOCUMENTS, CUSTOM_DOCUMENTS = Memos[Encoded](kept=6), Memos[Encoded](kept=3)


def statistics_json(league: League, filter: Filter, is_member: bool) -> Encoded:
    """A `LeagueStats`. Members and organisers may see other names than outsiders."""

    def version() -> object:
        return tally_version(league, filter), version_of(league.id).edits

    def make(_: object) -> Encoded:
        tally, roster = tally_of(league, filter), roster_of(league, is_member)
        names = {id: member.name for id, member in roster.items() if id in tally.careers}
        body = _encoded(tally, names)
        return Encoded(body, digest_tag(body))

    key = league.id, filter.key, is_member, league.shows_roster_names
    return (CUSTOM_DOCUMENTS if filter.is_custom else DOCUMENTS).get(key, version, make)


def member_stats(league: League, filter: Filter, player_id: UUID, is_member: bool) -> MemberStats:
    roster = roster_of(league, is_member)
    if player_id not in roster:
        raise NotFound("This league has no such member. They may have been merged with another.")
    # The member's own matches give all but the ratings, which are charged for if need be.
    own = replace(filter, player_id=player_id, charge=lambda: None)
    rated = ratings_of(league, filter).players
    tally, name = tally_of(league, own), roster[player_id].label
    if (career := tally.careers.get(player_id)) is None:
        return MemberStats(player_id, name, None, [], Career().perfect_counts(), [])
    record, others = tally.totals.records[player_id], tally.totals.records
    rivals = [
        Rival(id, roster[id].label, *record.against(others[id]))
        for id in with_pauses(rated)
        if id != player_id and id in others and id in roster
    ]
    rivals.sort(key=lambda rival: -(rival.wins + rival.losses + rival.ties))
    return MemberStats(
        player_id,
        name,
        _figures_of(tally, player_id),
        _history(career.appearances, rated.get(player_id, Rated()).ratings),
        [tidy(count, 4) for count in career.perfect_counts()],
        rivals[:MOST_RIVALS],
    )


def _figures_of(tally: Tally, player_id: UUID) -> ThreesFigures:
    record, career = tally.totals.records[player_id], tally.careers[player_id]
    return ThreesFigures(
        matches=record.matches,
        wins=record.wins,
        rounds_won=career.rounds_won,
        roll_offs=career.roll_offs,
        turns=career.turns,
        mean_total=record.mean_total,
        best_total=career.best_total,
        total_deviation=career.total_deviation,
        perfect_zeros=career.total_counts[0],
        moons=career.moons,
        total_counts=career.total_counts,
        face_counts=career.face_counts,
        **asdict(record.form),
        streaks=Streaks(max(career.streak, 0), career.longest_wins, career.longest_losses),
    )


def _encoded(tally: Tally, names: Mapping[UUID, str]) -> bytes:
    players = (MemberFigures(id, name, _figures_of(tally, id)) for id, name in names.items())
    whole = {
        "format": STATISTICS_FORMAT,
        "players": _listed(players),
        "head_to_head": _listed(_head_to_head(tally, names)),
        "ratings": _listed(_ratings(tally, id) for id in names),
        "by_position": tally.positions.results(),
        "dice": [_dice(source, counts) for source, counts in tally.faces.items()],
        "records": tally.book.records(names),
    }
    return encode(whole) + b"\n"


def _listed(rows: Iterable[Struct]) -> Raw:
    """Row by row, because encoding cannot be paused."""
    return Raw(b"[" + b",".join(map(encode, with_pauses(rows))) + b"]")


def _head_to_head(tally: Tally, names: Mapping[UUID, str]) -> Iterator[HeadToHead]:
    records = [tally.totals.records[id] for id in names]
    order = {record.number: n for n, record in enumerate(records)}
    for one in records:
        for n in sorted(order[number] for number in one.met if number in order):
            yield HeadToHead(one.player_id, records[n].player_id, *one.against(records[n]))


def _ratings(tally: Tally, id: UUID) -> RatingHistory:
    appearances = with_pauses(tally.careers[id].appearances)
    return RatingHistory(id, [RatingAfter(o.match, o.played_at, o.rating) for o in appearances])


def _dice(source: str, counts: list[int]) -> DiceCounts:
    chance = Fairness(source, counts).chance
    return DiceCounts(cast(Literal["server", "real"], source), counts, chance and tidy(chance))


def _history(appearances: list[Appearance], ratings: list[float]) -> list[FormAfter]:
    """The two differ in length only if a result came in between reading them."""
    played = min(len(appearances), len(ratings))
    points = min(played, MOST_POINTS)
    numbers = (played * n // points for n in range(1, points + 1))
    return [_form_after(n, appearances[max(0, n - RECENT) : n], ratings[n - 1]) for n in numbers]


def _form_after(number: int, recent: list[Appearance], rating: float) -> FormAfter:
    last, turns = recent[-1], sum(each.turns for each in recent)
    return FormAfter(
        number,
        last.match,
        last.played_at,
        last.place,
        last.seats,
        rating,
        form=tidy(sum(each.place == 1 for each in recent) / len(recent), 4),
        mean_total=mean_total(sum(each.sum_of_totals for each in recent), turns),
    )
