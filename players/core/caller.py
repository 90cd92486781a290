"""Who is behind a request."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import ClassVar
from uuid import UUID

from players.core.problems import InsufficientScope
from players.core.scopes import Scope


@dataclass(frozen=True, slots=True)
class Caller:
    """The account behind a request. It acts for itself and for its guests."""

    id: UUID
    #: None when the server itself acts for the account.
    token_id: UUID | None = None
    allowance: int = 1
    #: None for a token that holds the whole account.
    scopes: Collection[str] | None = None

    #: DRF asks this of `request.user`.
    is_authenticated: ClassVar[bool] = True

    def has_scope(self, *any_of: Scope) -> bool:
        """With no scope named, whether the token holds the whole account."""
        return self.scopes is None or any(scope in self.scopes for scope in any_of)

    def check_scope(self, *any_of: Scope) -> None:
        if self.has_scope(*any_of):
            return
        if any_of:
            needed = " or ".join(any_of)
            raise InsufficientScope(f"This token lacks the scope {needed}. Ask the player for it.")
        raise InsufficientScope("No limited token may do that. The player does it in /play/.")
