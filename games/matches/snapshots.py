"""A match and its seats at one moment, as immutable values that one statement reads."""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any, Literal
from uuid import UUID

from msgspec import DecodeError, Struct
from msgspec.json import Decoder, decode

from games.leagues.access import may_see
from games.matches.dice_keys import unseal
from games.rules.formats import read_stored_match
from games.rules.game import Awaited
from games.rules.options import GameRules
from games.rules.referee import AnyPosition, Position, Referee
from games.rules.registry import GAMES
from players.api.shapes import Kind
from players.core.caller import Caller
from players.core.db import prepared
from players.core.problems import NotFound

Status = Literal["waiting", "playing", "finished", "abandoned"]
SeatStatus = Literal["open", "invited", "in", "out", "left"]
DiceSource = Literal["server", "seeded", "real", "reported"]


class Sitter(Struct, frozen=True):
    id: UUID
    name: str
    kind: Kind
    host_id: UUID | None
    #: A bot's level.
    level: str | None


class SeatRow(Struct, frozen=True):
    number: int
    status: SeatStatus
    place: int | None
    membership_id: int | None
    player: Sitter | None
    #: The organiser's name for the player, if all who can read the match may see it.
    league_name: str | None = None

    @property
    def account_id(self) -> UUID | None:
        """Whose token acts for this seat."""
        return None if self.player is None else self.player.host_id or self.player.id

    @property
    def bot_level(self) -> str | None:
        return self.player.level if self.player else None


class MatchRow(Struct, frozen=True):
    id: UUID
    game: str
    variant: str
    host_id: UUID | None
    status: Status
    version: int
    dice: DiceSource
    listed: bool
    rematch_of_id: UUID | None
    league_id: int | None
    league: str | None
    private: bool
    scorekept: bool
    ranked: bool
    unranked_reason: str
    voided: bool
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None
    played_at: datetime | None
    deadline: datetime | None
    #: It is `scorekept`, and its host has been neither suspended nor demoted since.
    host_keeps_score: bool = False
    friendly: bool = False
    reference: str = ""
    replaces_id: UUID | None = None
    replaced_by_id: UUID | None = None
    #: Both are empty unless the secret is sealed.
    key_id: str = ""
    commitment: str = ""
    format: int = 1
    late_arrivals: bool = False
    tournament_id: UUID | None = None
    table_id: UUID | None = None

    @property
    def is_over(self) -> bool:
        return self.finished_at is not None


class Snapshot(Struct, frozen=True):
    match: MatchRow
    seats: tuple[SeatRow, ...]
    #: It holds the secret, and leaves it out of its repr.
    referee: Referee
    #: None until play starts.
    position: AnyPosition | None
    #: Its stored rules or position make no sense, so it has no position here.
    damaged: bool = False

    @property
    def awaiting(self) -> tuple[Awaited, ...]:
        return () if self.position is None else self.referee.awaiting(self.position)

    @property
    def lacks_key(self) -> bool:
        """Its secret is sealed under a key that this server does not have."""
        return self.referee.sealed

    def misses_of(self, seat: int) -> int:
        """How many moves in a row the clock has made for it."""
        misses = self.position.misses if self.position else ()
        return misses[seat] if seat < len(misses) else 0

    def seats_held_by(self, account_id: UUID) -> tuple[int, ...]:
        """Its own and its guests', and every member's if it hosts as a scorekeeper."""
        keeps_score = self.match.host_keeps_score and self.match.host_id == account_id
        return tuple(
            seat.number
            for seat in self.seats
            if seat.account_id == account_id or (keeps_score and seat.membership_id is not None)
        )

    def seats_moved_by(self, caller: Caller) -> tuple[int, ...]:
        """Of the seats that its account holds, a token needs `manage` for a scorekeeper's."""
        if caller.has_scope("manage"):
            return self.seats_held_by(caller.id)
        return tuple(seat.number for seat in self.seats if seat.account_id == caller.id)

    def seats_in_held_by(self, account_id: UUID) -> tuple[int, ...]:
        held = self.seats_held_by(account_id)
        return tuple(s.number for s in self.seats if s.number in held and s.status == "in")


# PostgreSQL writes JSON, and msgspec reads it, faster than rows can be turned into objects.
COLUMNS = """
    (SELECT to_json(facts)::text FROM (
        SELECT m.id, m.game, v.slug AS variant, m.host_id, m.status, m.version, m.dice, m.listed,
            m.rematch_of_id, m.league_id, l.slug AS league, l.public IS FALSE AS private,
            m.scorekept, m.ranked, m.unranked_reason, m.voided,
            m.scorekept AND EXISTS (
                SELECT FROM games_membership WHERE league_id = m.league_id AND player_id = m.host_id
                    AND status = 'active' AND (role = 'scorekeeper' OR manages)
            ) AS host_keeps_score,
            m.friendly, m.reference, m.replaces_id, m.key_id, m.commitment, m.format,
            m.late_arrivals, m.tournament_id, m.table_id,
            CASE WHEN m.voided THEN (SELECT id FROM games_match WHERE replaces_id = m.id) END
                AS replaced_by_id,
            m.created_at, m.started_at, m.finished_at, m.played_at, m.deadline
        FROM games_variant v LEFT JOIN games_league l ON l.id = m.league_id
        WHERE v.id = m.variant_id
    ) facts),
    array_to_json(ARRAY(SELECT seat FROM (
        SELECT s.number, s.status, s.place, s.membership_id, (
            SELECT nullif(roster_name, '')
            FROM games_membership JOIN games_league l ON l.id = league_id
            WHERE league_id = m.league_id AND player_id = s.player_id
                AND (l.shows_roster_names OR NOT l.public)
        ) AS league_name, (
            SELECT player FROM (
                SELECT p.id, p.name, p.kind, p.host_id,
                    CASE WHEN p.kind = 'bot' THEN split_part(p.identity, ':', 1) END AS level
                FROM players_player p WHERE p.id = s.player_id
            ) player
        )
        FROM games_seat s WHERE s.match_id = m.id ORDER BY s.number
    ) seat))::text,
    m.rules::text, m.position::text, coalesce(m.secret, m.sealed_secret)
"""
ONE = f"SELECT {COLUMNS} FROM games_match m WHERE m.id = %s"
MANY = f"""
    SELECT {COLUMNS} FROM unnest(%b::uuid[]) WITH ORDINALITY wanted (id, n),
    LATERAL (SELECT * FROM games_match WHERE id = wanted.id OFFSET 0) m ORDER BY wanted.n
"""
NO_SUCH_MATCH = "There is no such match, or it belongs to a private league. Check the id and token."

_match = Decoder(MatchRow).decode
_seats = Decoder(tuple[SeatRow, ...]).decode
_positions = {
    key: Decoder(Position[game.state_type]).decode  # type: ignore[name-defined]
    for key, game in GAMES.items()
}


def snapshot_from(row: Sequence[Any]) -> Snapshot:
    match, seats, secret = _match(row[0]), _seats(row[1]), row[4]
    game = GAMES[match.game]
    rules, position = read_stored_match(match.format, match.game, row[2], row[3])
    if match.key_id:
        secret = unseal(secret, match.key_id, match.id)
    sealed = bool(match.key_id) and secret is None
    # One damaged row must not keep a whole list from being read, nor its host from ending it.
    try:
        referee = Referee(game, _rules(match.game, rules), secret, sealed)
    except DecodeError:
        return Snapshot(match, seats, Referee(game, game.rules_type(), secret, sealed), None, True)
    try:
        return Snapshot(match, seats, referee, _positions[game.key](position) if position else None)
    except DecodeError:
        return Snapshot(match, seats, referee, None, True)


def read_match(match_id: UUID) -> Snapshot:
    if found := prepared.rows(ONE, [match_id]):
        return snapshot_from(found[0])
    raise NotFound(NO_SUCH_MATCH)


def read_matches(match_ids: Sequence[UUID]) -> list[Snapshot]:
    """In the order asked for."""
    return [snapshot_from(row) for row in prepared.rows(MANY, [list(match_ids)])]


def check_may_read(snapshot: Snapshot, viewer: Caller | None) -> Snapshot:
    """To an outsider, a private league's match does not exist."""
    match, viewer_id = snapshot.match, viewer.id if viewer else None
    if not match.private or _is_playing(snapshot, viewer_id) or may_see(viewer_id, match.league_id):
        return snapshot
    raise NotFound(NO_SUCH_MATCH)


def _is_playing(snapshot: Snapshot, viewer_id: UUID | None) -> bool:
    """Moving for a member proves membership, which saves a move a statement.

    A guest who is promoted in mid-match is no member, but nobody else can move for it.
    """
    held = snapshot.seats_held_by(viewer_id) if viewer_id and not snapshot.match.is_over else ()
    return any(
        seat.membership_id or (seat.player and seat.player.id == viewer_id)
        for seat in snapshot.seats
        if seat.number in held
    )


@lru_cache(maxsize=256)
def _rules(game: str, text: str) -> GameRules:
    rules: GameRules = decode(text, type=GAMES[game].rules_type)
    return rules
