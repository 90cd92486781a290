"""Who is behind a request."""

from dataclasses import dataclass
from typing import ClassVar
from uuid import UUID


@dataclass(frozen=True, slots=True)
class Caller:
    """The account behind a request. It acts for itself and for its guests."""

    id: UUID
    #: None when the server itself acts for the account.
    token_id: UUID | None = None
    allowance: int = 1

    #: DRF asks this of `request.user`.
    is_authenticated: ClassVar[bool] = True
