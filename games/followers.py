"""The few calls that go up the layers. `pyproject.toml` lists each caller as an exception.

Each function imports what it calls, because those modules import the callers.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING
from uuid import UUID

if TYPE_CHECKING:
    from games.models import Membership


def league_changed(
    league_id: int, type: str, match_ids: Sequence[UUID | None], tournament_id: UUID | None
) -> None:
    """Runs in the transaction that appended the change, under the league's lock."""
    from games.reports.lifecycle import close_overtaken
    from games.tournaments.league_changes import follow
    from games.webhooks.cursors import follow_a_change

    follow_a_change(league_id, type, match_ids, tournament_id)
    follow(league_id, type, match_ids, tournament_id)
    if tournament_id or type == "members":
        close_overtaken(league_id, tournament_id)


def check_may_take_back(match_id: UUID) -> None:
    """A tournament may refuse to have a result voided or reopened."""
    from games.tournaments import corrections

    corrections.check_may_take_back(match_id)


def check_may_restore(match_id: UUID) -> None:
    from games.tournaments import corrections

    corrections.check_may_restore(match_id)


def members_merging(goes: "Membership", stays: "Membership") -> None:
    """Runs before the merge hands over any seat: a tournament that both entered keeps one entry."""
    from games.tournaments.entrants import merge_entries

    merge_entries(goes, stays)


def tokens_ending(token_ids: Sequence[UUID]) -> None:
    """Runs in the transaction that revokes them, before they are deleted."""
    from games.webhooks.deliveries import turn_off_those_made_by

    turn_off_those_made_by(token_ids)


def signed_out(player_id: UUID, but_token: UUID | None = None) -> None:
    """Runs in the transaction that revokes all the account's tokens, or all but one."""
    from games.webhooks.endpoints import delete_webhooks_of

    delete_webhooks_of(player_id, but_token)


def account_renaming(player_id: UUID) -> None:
    """Runs in the transaction that renames the account, before it is locked."""
    from games.matches.store.league_changes import append_a_rename

    append_a_rename(player_id)
