"""Which member each person in a file is. Whoever is nobody's becomes a new one."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from uuid import UUID

from games.imports.results.tables import Person
from games.imports.sheets.sheet import BadCell, Fault, quoted
from games.models import League, Membership
from games.models.result_import import ImportedPlayer
from players.core.pauses import with_pauses
from players.models import Player
from players.names import name_key, reference_key

#: How a namesake is written where there is no column for references: “Sam Lee (012)”.
WITH_REFERENCE = re.compile(r"(.+?) ?\(([^()]+)\)")


class People:
    def __init__(self, league: League) -> None:
        self.league = league
        members = list(league.memberships.people().select_related("player").order_by("id"))
        self.by_id = {member.id: member for member in members}
        self.members: dict[Person, Membership] = {}
        self._by_source: dict[UUID, Membership] = {member.player_id: member for member in members}
        sources = ImportedPlayer.objects.filter(member__in=league.memberships.people())
        for source_id, member_id in sources.values_list("source_id", "member"):
            if member_id in self.by_id:
                self._by_source[source_id] = self.by_id[member_id]
        self._by_reference = {reference_key(m.reference): m for m in members if m.reference}
        named = [member for member in members if not self.standing_for(member).player.erased_at]
        #: The surest clue first: anyone can change their own name.
        self._by_name = [
            _index(named, lambda member: member.imported_as),
            _index(named, lambda member: [member.name]),
            _index(named, lambda member: [member.player.name]),
        ]
        #: The players who have been found so far.
        self._taken: set[UUID] = set()

    def __contains__(self, key: object) -> bool:
        """Whether a member has a name with this `name_key`."""
        return any(key in index for index in self._by_name)

    def standing_for(self, member: Membership) -> Membership:
        """Themselves, or the member that they have been merged into."""
        while member.merged_into_id:
            member = self.by_id[member.merged_into_id]
        return member

    def player_of(self, person: Person) -> UUID:
        return self.standing_for(self.members[person]).player_id

    def is_known(self, person: Person) -> bool:
        return person.source_id in self._by_source

    def find(self, lines: dict[Person, int]) -> list[Fault]:
        """Fills in `members`. `lines` has the first line of each person."""
        faults = []
        for person in with_pauses(sorted(lines, key=self._doubt)):
            try:
                self.members[person] = self._member(person) or self._new(person)
                self._taken.add(self.player_of(person))
            except BadCell as fault:
                faults.append((lines[person], str(fault)))
        return faults

    def _doubt(self, person: Person) -> tuple[bool, ...]:
        """Those who are found surely come first, and narrow the choice for the rest."""
        key = name_key(person.name)
        clues = [self.is_known(person), bool(person.reference)]
        return tuple(not clue for clue in [*clues, *(key in index for index in self._by_name[:2])])

    def _member(self, person: Person) -> Membership | None:
        if person.source_id in self._by_source:
            return self._by_source[person.source_id]
        if person.reference and (held := self._by_reference.get(reference_key(person.reference))):
            return held
        for index in self._by_name:
            # An account's own name, or a second player of an export, is not someone found already.
            is_other = bool(person.source_id or person.reference) or index is self._by_name[-1]
            fitting = {
                self.standing_for(member).player_id: member
                for member in index.get(name_key(person.name), [])
                if not (person.reference and member.reference)
                and not (is_other and self.standing_for(member).player_id in self._taken)
            }
            if len(fitting) > 1:
                raise BadCell(
                    f"{len(fitting)} members are called {quoted(person.name)}. If they are one "
                    "person, merge them. If not, give each a reference, and write it after the "
                    f"name in brackets, or in a column headed “reference”."
                )
            if fitting:
                return fitting.popitem()[1]
        if written := WITH_REFERENCE.fullmatch(person.name):
            held = self._by_reference.get(reference_key(written[2]))
            if any(held in index.get(name_key(written[1]), []) for index in self._by_name):
                return held
        return None

    def _new(self, person: Person) -> Membership:
        player = Player(name=person.name, kind=Player.Kind.MEMBER)
        member = Membership(
            league=self.league, player=player, roster_name=person.name, reference=person.reference
        )
        self._by_name[1][name_key(person.name)].append(member)
        if person.reference:
            self._by_reference[reference_key(person.reference)] = member
        return member


def _index(
    members: Iterable[Membership], names: Callable[[Membership], Iterable[str]]
) -> dict[str, list[Membership]]:
    index = defaultdict(list)
    for member in with_pauses(members):
        for key in set(map(name_key, names(member))):
            index[key].append(member)
    return index
