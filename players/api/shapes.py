"""Players and tokens as the API shows them."""

from datetime import date, datetime
from typing import Literal, Self, cast
from uuid import UUID

from msgspec import Struct

from players import models
from players.core.caller import Caller
from players.core.scopes import Scope

Kind = Literal["account", "guest", "bot", "member"]


class Player(Struct, frozen=True):
    """An `account` has tokens, and a `guest` is moved by its host's. A `member` was added to a
    league by its organiser, and has not been claimed by an account."""

    id: UUID
    name: str
    kind: Kind

    @classmethod
    def of(cls, player: models.Player, *more: object) -> Self:
        return cls(player.id, player.name, cast(Kind, player.kind), *more)


class PlayerWithToken(Player, frozen=True, omit_defaults=True):
    """The token is shown only this once. Only a limited one has `scopes`."""

    token: str
    scopes: list[Scope] | None = None


class Guest(Player, frozen=True):
    """`reference` is the client's own id for the guest, if it gave one."""

    reference: str | None


class Token(Struct, frozen=True):
    """`current` marks the token that made this request. `scopes` is null if it holds the whole
    account. `last_used_on` is a day in UTC, or null if no use is known."""

    id: UUID
    label: str
    created_at: datetime
    current: bool
    scopes: list[Scope] | None
    last_used_on: date | None

    @classmethod
    def of(cls, token: models.Token, caller: Caller, *more: object) -> Self:
        current, scopes = token.id == caller.token_id, cast(list[Scope] | None, token.scopes)
        used_on = token.last_used_on
        return cls(token.id, token.label, token.created_at, current, scopes, used_on, *more)


class IssuedToken(Token, frozen=True):
    """The token is shown only this once."""

    token: str
