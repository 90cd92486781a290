"""A match as JSON: the same in an answer, a list, a stream and an export."""

import hashlib
from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Any, Self
from uuid import UUID

from msgspec import Meta, Struct

from games.matches.snapshots import DiceSource, SeatStatus, Snapshot, Status
from games.rules.dice import commitment_to
from games.rules.game import Awaited
from games.rules.registry import GAMES
from players.api.shapes import Player
from players.core.api.openapi import schema_of


def any_of(kinds: Iterable[Any], *, nullable: bool = False) -> Meta:
    """Types a field whose shape depends on the game."""
    null = [{"type": "null"}] if nullable else []
    return Meta(extra_json_schema={"anyOf": [*map(schema_of, kinds), *null]})


GameKey = Annotated[str, Meta(extra_json_schema={"enum": list(GAMES)})]
AnyRules = Annotated[Any, any_of(game.rules_type for game in GAMES.values())]
AnyState = Annotated[Any, any_of((game.view_type for game in GAMES.values()), nullable=True)]


class Seat(Struct, frozen=True):
    """`player` is null in an open seat, and `bot` is a level. `place` is null until a match with a
    winner is finished. `name` is the one to show: the league's name for a member, else their own.
    `misses` counts the moves in a row that the clock has made for it; at three it leaves.
    """

    seat: int
    player: Player | None
    status: SeatStatus
    place: int | None
    bot: str | None
    name: str | None
    misses: int


class Dice(Struct, frozen=True):
    """`commitment` is the SHA-256 of the `secret`, which is null until the match is over.

    Real dice and reported results have neither.
    """

    source: DiceSource
    commitment: str | None
    secret: str | None


class Match(Struct, frozen=True):
    """A match as it stands. `awaiting` says who may do what, and `state` is enough to draw it.

    `version` is the number of its last event. `deadline` is when the clock, if there is one, runs
    out. In a `scorekept` match the host may move for every member. An amended match is
    `replaced_by` the one that `replaces` it. `reference` is its maker's own label for it.
    With `late_arrivals`, people may join during play. A `tournament`'s match is at a `table`.
    """

    id: UUID
    game: GameKey
    variant: str
    rules: AnyRules
    status: Status
    version: int
    host: UUID | None
    league: str | None
    ranked: bool
    unranked_reason: str | None
    scorekept: bool
    voided: bool
    listed: bool
    rematch_of: UUID | None
    replaces: UUID | None
    replaced_by: UUID | None
    reference: str | None
    late_arrivals: bool
    tournament: UUID | None
    table: UUID | None
    seats: list[Seat]
    awaiting: tuple[Awaited, ...]
    deadline: datetime | None
    state: AnyState
    dice: Dice
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None
    played_at: datetime | None

    @classmethod
    def of(cls, snapshot: Snapshot, **more: Any) -> Self:
        match, referee, position = snapshot.match, snapshot.referee, snapshot.position
        secret = referee.secret
        return cls(
            id=match.id,
            game=match.game,
            variant=match.variant,
            rules=referee.rules,
            status=match.status,
            version=match.version,
            host=match.host_id,
            league=match.league,
            ranked=match.ranked,
            unranked_reason=match.unranked_reason or None,
            scorekept=match.scorekept,
            voided=match.voided,
            listed=match.listed,
            rematch_of=match.rematch_of_id,
            replaces=match.replaces_id,
            replaced_by=match.replaced_by_id,
            reference=match.reference or None,
            late_arrivals=match.late_arrivals,
            tournament=match.tournament_id,
            table=match.table_id,
            seats=[
                Seat(
                    seat.number,
                    Player(p.id, p.name, p.kind) if (p := seat.player) else None,
                    seat.status,
                    seat.place,
                    seat.bot_level,
                    seat.league_name or (p.name if p else None),
                    snapshot.misses_of(seat.number),
                )
                for seat in snapshot.seats
            ],
            awaiting=snapshot.awaiting,
            deadline=match.deadline,
            state=position and referee.game.view(referee.rules, position.state),
            dice=Dice(
                match.dice,
                match.commitment or (commitment_to(secret) if secret else None),
                secret.hex() if secret and match.is_over else None,
            ),
            created_at=match.created_at,
            started_at=match.started_at,
            finished_at=match.finished_at,
            played_at=match.played_at,
            **more,
        )


def etag_of(version: int, match_json: bytes) -> str:
    """The version, for `If-Match`, and a hash, because a rename changes the JSON too."""
    return f'"{version}-{hashlib.blake2b(match_json, digest_size=8).hexdigest()}"'
