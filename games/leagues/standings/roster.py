"""The members that a table may list, under the names that one kind of reader sees."""

from dataclasses import dataclass
from uuid import UUID

from games.leagues.members.names import told_apart
from games.leagues.standings.memo import Memos
from games.leagues.standings.revisions import version_of
from games.models import League, Membership
from games.stats.batches import each_by_id
from players.api.shapes import Player
from players.core.pauses import with_pauses
from players.names import isolated, search_key, sort_key


@dataclass(frozen=True, slots=True)
class Listed:
    player: Player
    name: str
    #: The name, with what tells it from any namesake's.
    label: str
    reference: str | None = None
    member_id: int = 0
    is_active: bool = False
    is_erased: bool = False
    #: For a menu or a sentence: as `label`, but always with any reference.
    full_label: str = ""
    search_key: str = ""


ROSTERS = Memos[dict[UUID, Listed]](kept=32)


def roster_of(league: League, is_member: bool) -> dict[UUID, Listed]:
    """By player, in a reader's order of names. It is shared, so leave it as it is."""
    key = (league.id, is_member, league.shows_roster_names)
    return ROSTERS.get(key, lambda: version_of(league.id).edits, lambda _: _read(league, is_member))


def _read(league: League, is_member: bool) -> dict[UUID, Listed]:
    members = list(each_by_id(league.memberships.listed().select_related("player")))
    labels = told_apart(members, is_member)
    keyed = []
    for member in with_pauses(members):
        name, reference = member.name_for(is_member), (is_member and member.reference) or None
        label = labels[member.player_id]
        full_label = str(member) if reference else isolated(label)
        listed = Listed(
            Player.of(member.player),
            name,
            label,
            reference,
            member.id,
            is_active=member.status == Membership.Status.ACTIVE,
            is_erased=member.player.erased_at is not None,
            full_label=full_label,
            search_key=search_key(full_label),
        )
        keyed.append((*sort_key(name), member.id, listed))
    return {listed.player.id: listed for *_, listed in with_pauses(sorted(keyed))}
