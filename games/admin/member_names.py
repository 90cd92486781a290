"""What a league calls its members, with namesakes told apart, for a whole page in one statement."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.leagues.members.names import labels_in
from games.matches.snapshots import Sitter, Snapshot
from games.models import League, Membership
from games.narration.cast import Cast
from players.models import Player
from players.names import isolated, search_key, tidied


class Names:
    def __init__(self, *league_ids: int | None) -> None:
        self.labels = labels_in(*league_ids)

    def of_player(self, league_id: int | None, player: Player | Sitter | None) -> str:
        """A guest or a bot is no member, and goes by its own name."""
        if player is None:
            return "(open seat)"
        return self.labels.get((league_id, player.id), player.name)

    def of_member(self, member: Membership) -> str:
        """For a sentence or a menu, where there is no markup. A reference is always given."""
        if member.reference:
            return str(member)
        return isolated(self.of_player(member.league_id, member.player))


def name_of(member: Membership) -> str:
    return Names(member.league_id).of_member(member)


def labelled(search: str, leagues: QuerySet[League]) -> list[Membership]:
    """The members whose whole label this is: "Ada (card-7)", or "Ada (2)" for a second Ada."""
    label = tidied(search)
    if not (name := label.rpartition(" (")[0]):
        return []
    namesakes = Membership.objects.people().filter(league__in=leagues).search(name)
    found = list(namesakes.select_related("player"))
    names, key = Names(*{member.league_id for member in found}), search_key(label)
    return [member for member in found if search_key(tidied(names.of_member(member))) == key]


def set_apart(text: object) -> SafeString:
    """So that right-to-left text cannot reorder what is round it."""
    return format_html("<bdi>{}</bdi>", text)


def cast_of(snapshot: Snapshot) -> Cast:
    """An organiser sees the league's own names, even those that the league does not publish."""
    league_id = snapshot.match.league_id
    names = Names(league_id)
    return Cast([names.of_player(league_id, seat.player) for seat in snapshot.seats])


def names_of(snapshot: Snapshot) -> list[SafeString]:
    """By seat, and in a league's match as that league calls them."""
    league_id = snapshot.match.league_id
    names = Names(league_id)
    return [set_apart(names.of_player(league_id, seat.player)) for seat in snapshot.seats]


def listed(names: Sequence[SafeString]) -> SafeString:
    if len(names) == 1:
        return names[0]
    return format_html("{} and {}", format_html_join(", ", "{}", zip(names[:-1])), names[-1])
