"""The lock that keeps an account within its limits when its requests arrive together."""

from uuid import UUID

from players.core.db import prepared


def lock_account(player_id: UUID) -> None:
    """Until this transaction ends, no other adds a match, guest or token to this account.

    Without it, requests that each counted one below the limit would all add one.
    """
    prepared.rows("SELECT FROM players_player WHERE id = %s FOR NO KEY UPDATE", [player_id])
