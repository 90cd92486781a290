"""A tournament's rounds with names in them, for its public page, the screen and the admin."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from math import ceil
from uuid import UUID

from games import models
from games.leagues.standings.roster import roster_of
from games.leagues.tournament_shapes import (
    Tournament,
    TournamentRound,
    TournamentStanding,
    TournamentTable,
)
from games.tournaments.documents import View, view_of


@dataclass(frozen=True)
class Person:
    id: UUID
    name: str
    place: int | None = None
    #: They won the table, or go on from it.
    ahead: bool = False


@dataclass(frozen=True)
class NamedTable:
    table: TournamentTable
    #: In seat order until it is over, and then by place.
    people: list[Person]

    @property
    def in_seat_order(self) -> list[Person]:
        return sorted(self.people, key=lambda person: self.table.players.index(person.id))

    @property
    def is_out(self) -> bool:
        return self.table.status in ("empty", "waiting", "playing")


@dataclass(frozen=True)
class NamedRound:
    round: TournamentRound
    title: str
    tables: list[NamedTable]
    byes: list[Person]
    absent: list[Person]

    @property
    def tables_out(self) -> list[NamedTable]:
        return [table for table in self.tables if table.is_out]


@dataclass(frozen=True)
class RoundToCome:
    title: str
    tables: range


class Draw:
    def __init__(self, tournament: models.Tournament, inside: bool) -> None:
        """`inside` is for organisers, who see a draft too."""
        self.view: View = view_of(tournament, inside, with_draft=inside)
        self.tournament: Tournament = self.view.tournament
        roster = roster_of(tournament.league, inside)
        self.names = {
            id: roster[id].label if id in roster else name for id, name in self.view.names.items()
        }
        self.rounds = [self._named(each) for each in self.view.rounds]
        self.bracket = [each for each in self.rounds if each.round.knockout]
        self.winners = self.people(self.tournament.winners)
        self.here = self.people(
            each.player.id for each in self.tournament.entrants if each.status == "active"
        )

    def people(self, ids: Iterable[UUID]) -> list[Person]:
        return [Person(id, self.names[id]) for id in ids]

    def numbered(self, number: int) -> NamedRound | None:
        return next((each for each in self.rounds if each.round.number == number), None)

    def standings(self) -> list[tuple[TournamentStanding, str]]:
        return [(row, self.names[row.player.id]) for row in self.view.standings]

    def rounds_to_come(self) -> Iterator[RoundToCome]:
        """The rest of the bracket, as it will be if nobody withdraws."""
        if not self.bracket or self.tournament.status != "running":
            return
        last = self.bracket[-1].round
        number, sizes, byes = last.number, [len(t.players) for t in last.tables], len(last.byes)
        while len(sizes) + byes > 1:
            left = self._going_on(sizes) + byes
            count = ceil(left / self.tournament.table_size)
            number, sizes, byes = number + 1, [(left + n) // count for n in range(count)], 0
            yield RoundToCome(self._knockout_title(number, sizes, 0), range(count))

    def _going_on(self, sizes: list[int]) -> int:
        return sum(max(1, min(self.tournament.advance, size - 1)) for size in sizes)

    def _knockout_title(self, number: int, sizes: list[int], byes: int) -> str:
        if len(sizes) == 1 and not byes:
            return "Final"
        is_last_but_one = self._going_on(sizes) + byes <= self.tournament.table_size
        return "Semi-finals" if is_last_but_one else f"Round {number}"

    def _named(self, drawn: TournamentRound) -> NamedRound:
        title = "Final" if drawn.final else f"Round {drawn.number}"
        if drawn.knockout and not drawn.final:
            sizes = [len(table.players) for table in drawn.tables]
            title = self._knockout_title(drawn.number, sizes, len(drawn.byes))
        tables = [NamedTable(table, _seated(table, self.names)) for table in drawn.tables]
        return NamedRound(drawn, title, tables, self.people(drawn.byes), self.people(drawn.absent))


def _seated(table: TournamentTable, names: Mapping[UUID, str]) -> list[Person]:
    people = [
        Person(id, names[id], place, id in table.through if table.through else place == 1)
        for id, place in zip(table.players, table.places, strict=True)
    ]
    return sorted(people, key=lambda person: (person.place is None, person.place))
