"""Turns of Threes as flat rows, for a data frame or a spreadsheet."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from uuid import UUID

from msgspec import Struct

from games.rules.value import Dice
from games.stats.season_points import Calendars
from games.stats.threes.logged_matches import LoggedMatch, figures_of, played_rounds
from games.strategy.figures import tidy


class TurnRow(Struct, frozen=True, gc=False):
    """A completed turn of Threes that was not undone.

    `roll_off` is 0 in the round proper. `position` counts the turns completed before it in its
    round or roll-off, so 0 opens. `total` is the plain sum of `kept`, with no moon rule.
    `won_round` says that its seat is among the round's `winners`; a round with lives has none.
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


def turn_rows(
    match: LoggedMatch, calendars: Calendars, names: Mapping[UUID, str]
) -> Iterator[TurnRow]:
    """A player who is not in `names` has their account's own."""
    facts, review = match.facts, figures_of(match)
    season = calendars[facts.league_id].season_at(facts.played_at)
    of_match = (facts.id, facts.played_at.astimezone(UTC), season, facts.tournament_id)
    for played in played_rounds(match, review):
        for turn in played.turns:
            seat = facts.seats[turn.seat]
            yield TurnRow(
                *of_match,
                variant=facts.variant,
                round=played.number,
                roll_off=turn.roll_off,
                position=turn.position,
                seat=turn.seat,
                player=seat.player_id,
                name=names.get(seat.player_id, seat.name),
                rolls=turn.rolls,
                kept=turn.kept,
                total=turn.total,
                moon=turn.moon,
                won_round=turn.seat in played.winners,
                luck=tidy(turn.luck) if review else None,
                cost=tidy(turn.cost) if review else None,
            )
