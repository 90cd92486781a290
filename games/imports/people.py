"""Which member each person in a file is. Whoever is nobody's becomes a new one."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple
from uuid import UUID

from games.imports.cells import BadCell, quoted
from games.imports.sheets import Fault
from games.models import League, Membership
from games.models.result_import import ImportedPlayer
from players.core.pauses import with_pauses
from players.models import Player
from players.names import name_key, reference_key, search_key

#: How a namesake is written where there is no column for references: “Sam Lee (012)”.
WITH_REFERENCE = re.compile(r"(.+?) ?\(([^()]+)\)")
#: A number, a date, a score such as 3-1, a label, or a word that holds a seat for nobody.
NOBODY = re.compile(
    r"[-+\d\s.,:/%?]+|\W*(bye|freilos)\W*\d*|tb[acd]|n/?a|none|null|nobody|true|false|yes|draw|tie"
    r"|dn[fps]|absent|walk ?over|w/o|forfeit|no[ -]show|cancell?ed|postponed|.+:",
    re.IGNORECASE,
)
ADD_THEM = "If somebody is called that, add them to the members first."
MOST_NEAR_MISSES = 3
#: “Bo” and “Jo” are a letter apart, and two people.
SHORTEST_MISSPELLED = 4


class Person(NamedTuple):
    """Somebody as a file has them. A file may give only their reference."""

    name: str
    reference: str = ""
    #: Their player's id, in a league's own export.
    source_id: UUID | None = None

    @property
    def key(self) -> object:
        """The same for one person, however their name is typed."""
        return self.source_id or (reference_key(self.reference), name_key(self.name))

    def __str__(self) -> str:
        return self.name or self.reference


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
        #: The players who have been found so far, and as whom.
        self._taken: dict[UUID, Person] = {}

    def __contains__(self, name: object) -> bool:
        """Whether a member goes by this name, alone or before their reference."""
        return bool(self._called(str(name)) or self._with_reference(str(name)))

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
                self._taken.setdefault(self.player_of(person), person)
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
            called = {self.standing_for(member).player_id for member in self._called(person.name)}
            # Another club's number 7, or a slip of the pen, is not this league's number 7.
            if called and self.standing_for(held).player_id not in called:
                raise BadCell(
                    f"{quoted(person.name)} is one member here, and the reference "
                    f"{quoted(person.reference)} is that of another, {quoted(held.name)}. "
                    "Correct it, or ignore the column of references."
                )
            return held
        if not person.name:
            raise BadCell(f"no member has the reference {quoted(person.reference)}. Add the name.")
        for index in self._by_name:
            # An account's own name, or a second player of an export, is not someone found already.
            is_other = bool(person.source_id or person.reference) or index is self._by_name[-1]
            namesakes = {
                self.standing_for(member).player_id: member
                for member in index.get(name_key(person.name), [])
                if not (person.reference and member.reference)
            }
            fitting = {id: m for id, m in namesakes.items() if not (is_other and id in self._taken)}
            rivals = [self._taken[id] for id in namesakes.keys() - fitting.keys()]
            if person.reference and not person.source_id and any(each.reference for each in rivals):
                raise BadCell(
                    f"more than one reference could be that of the member {quoted(person.name)}. "
                    "Give that member their reference in the list of members."
                )
            if len(fitting) > 1:
                raise BadCell(
                    f"{len(fitting)} members are called {quoted(person.name)}. If they are one "
                    "person, merge them. If not, give each a reference, and write it after the "
                    f"name in brackets, or in a column headed “reference”."
                )
            if fitting:
                return fitting.popitem()[1]
        return self._with_reference(person.name)

    def _called(self, name: str) -> list[Membership]:
        key = name_key(name)
        return [member for index in self._by_name for member in index.get(key, [])]

    def _with_reference(self, name: str) -> Membership | None:
        if written := WITH_REFERENCE.fullmatch(name):
            held = self._by_reference.get(reference_key(written[2]))
            return held if held in self._called(written[1]) else None
        return None

    def _new(self, person: Person) -> Membership:
        if NOBODY.fullmatch(person.name) and not person.source_id:
            raise BadCell(f"{quoted(person.name)} does not look like a name. {ADD_THEM}")
        player = Player(name=person.name, kind=Player.Kind.MEMBER)
        member = Membership(
            league=self.league, player=player, roster_name=person.name, reference=person.reference
        )
        member.imported_as = [person.name]
        self._by_name[1][name_key(person.name)].append(member)
        if person.reference:
            self._by_reference[reference_key(person.reference)] = member
        return member


def _index(
    members: Iterable[Membership], names: Callable[[Membership], Iterable[str]]
) -> dict[str, list[Membership]]:
    """Members by the key of each of their names."""
    index = defaultdict(list)
    for member in with_pauses(members):
        for key in set(map(name_key, names(member))):
            index[key].append(member)
    return index


def near_misses(new: list[str], present: Iterable[str]) -> dict[str, list[str]]:
    """For each new name, those that it may be a slip for: “Ada Quil”, “Quill, Ada”, “A. Quill”.

    An index keeps this linear.
    """
    words = {name: re.findall(r"\w+", search_key(name)) or [name] for name in [*present, *new]}
    spelled: dict[str, list[str]] = defaultdict(list)
    for name in with_pauses(words):
        for key in _spellings(words[name]):
            spelled[key].append(name)
    like: dict[str, list[str]] = defaultdict(list)
    for name in with_pauses(words):
        for key in [*_spellings(words[name]), *_short_forms(words[name])]:
            for other in spelled[key][: MOST_NEAR_MISSES + 1]:
                like[name].append(other)
                like[other].append(name)
    return {
        name: [other for other in dict.fromkeys(like[name]) if other != name][:MOST_NEAR_MISSES]
        for name in new
    }


def _spellings(words: list[str]) -> set[str]:
    """Two names share one of these if a letter is added, dropped, changed or moved."""
    letters = "".join(words)
    keys = {" ".join(words), letters, "".join(sorted(words))}
    if len(letters) >= SHORTEST_MISSPELLED:
        keys |= {letters[:at] + letters[at + 1 :] for at, c in enumerate(letters) if c.isalpha()}
    return keys


def _short_forms(words: list[str]) -> list[str]:
    first, last = words[0], words[-1]
    forms = [first, last, f"{first[0]} {last}", f"{first} {last}", f"{first} {last[0]}"]
    return forms if words[1:] and last.isalpha() else []
