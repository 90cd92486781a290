"""Turns of Threes as flat rows, in JSON Lines or CSV, for a data frame or a spreadsheet."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from uuid import UUID

from django.db.models import QuerySet
from msgspec import Struct
from msgspec.json import Encoder
from msgspec.structs import astuple

from games.leagues.exports.csv_files import csv_lines, heading
from games.leagues.standings.results import in_order_of_play
from games.models import Match
from games.rules.value import Dice
from games.stats.batches import batched
from games.stats.season_points import Calendars
from games.stats.threes.logged_matches import (
    LoggedMatch,
    logged_matches,
    played_rounds,
    reviewed_steps,
)
from games.strategy.figures import DECIMALS
from players.core.db.retries import give_back_the_connection
from players.core.pauses import with_pauses
from players.models import Player

ROWS_A_PIECE = 400
#: This makes a sum of a review's figures whole, and rounding to a whole number is far quicker.
SCALE = 10**DECIMALS


class TurnRow(Struct, frozen=True, gc=False):
    """A completed turn of Threes that was not undone.

    `roll_off` is 0 in the round proper. `position` counts the turns completed before it in its
    round or roll-off, so 0 opens. `total` is the plain sum of `kept`, with no moon rule.
    `won_round` says that its seat is among the round's `winners`. It is false in a roll-off, so
    that a round is won once, and a round with lives has no winners.
    `luck` is what its throws gave and `cost` what its keeps gave away, as in the match's review.
    They are null until a very long match is reviewed.
    """

    match: UUID
    played_at: datetime
    season: str | None
    tournament: UUID | None
    variant: str
    round: int
    roll_off: int
    position: int
    seat: int
    player: UUID
    name: str
    rolls: int
    kept: Dice
    total: int
    moon: bool
    won_round: bool
    luck: float | None
    cost: float | None


def with_turns(matches: QuerySet[Match]) -> QuerySet[Match]:
    """A result from paper has none."""
    return matches.exclude(dice=Match.Dice.REPORTED)


class Names(dict[UUID, str]):
    """A player who is not among them has their account's own, which is read when it is needed."""

    def __missing__(self, id: UUID) -> str:
        self[id] = Player.objects.filter(id=id).values_list("name", flat=True).first() or ""
        give_back_the_connection()
        return self[id]


def turns_of(
    matches: QuerySet[Match],
    player_id: UUID | None,
    names: Mapping[UUID, str],
    on_read: Callable[[int], object] = bool,
) -> Iterator[TurnRow]:
    """Everyone's, or one player's."""
    calendars, names = Calendars(), Names(names)
    for match in logged_matches(in_order_of_play(with_turns(matches)), with_keeps=True):
        players = enumerate(match.facts.players)
        seats = {seat: (id, names[id]) for seat, id in players if player_id in (None, id)}
        yield from _rows_of(match, calendars, seats)
        on_read(1)


def as_json_lines(rows: Iterable[TurnRow]) -> Iterator[bytes]:
    return map(Encoder().encode_lines, with_pauses(batched(rows, ROWS_A_PIECE)))


def as_csv(rows: Iterable[TurnRow]) -> Iterator[bytes]:
    yield heading(TurnRow.__struct_fields__)
    for piece in with_pauses(batched(rows, ROWS_A_PIECE)):
        yield csv_lines(map(astuple, piece))


def _rows_of(
    match: LoggedMatch, calendars: Calendars, seats: Mapping[int, tuple[UUID, str]]
) -> Iterator[TurnRow]:
    facts, steps = match.facts, reviewed_steps(match)
    season = calendars[facts.league_id].season_at(facts.played_at)
    played_at = facts.played_at.astimezone(UTC)
    for played in played_rounds(match, steps or {}):
        for turn in played.turns:
            if turn.seat not in seats:
                continue
            player, name = seats[turn.seat]
            yield TurnRow(
                match=facts.id,
                played_at=played_at,
                season=season,
                tournament=facts.tournament_id,
                variant=facts.variant,
                round=played.number,
                roll_off=turn.roll_off,
                position=turn.position,
                seat=turn.seat,
                player=player,
                name=name,
                rolls=turn.rolls,
                kept=turn.kept,
                total=turn.total,
                moon=turn.moon,
                won_round=not turn.roll_off and turn.seat in played.winners,
                luck=None if steps is None else round(turn.luck * SCALE) / SCALE,
                cost=None if steps is None else round(turn.cost * SCALE) / SCALE,
            )
