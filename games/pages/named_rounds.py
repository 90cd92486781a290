"""A tournament's rounds with names in them, for its public page, the screen and the admin."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from games import models
from games.leagues.standings.roster import roster_of
from games.leagues.tournament_shapes import (
    Tournament,
    TournamentRound,
    TournamentStanding,
    TournamentTable,
)
from games.tournaments.documents import View
from games.tournaments.pairings.knockout import bracket_line
from games.tournaments.progress import RoundToCome, rounds_to_come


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


class Bye(NamedTuple):
    people: list[Person]


Card = NamedTable | Bye


@dataclass(frozen=True)
class NamedRound:
    round: TournamentRound
    tables: list[NamedTable]
    byes: list[Person]
    absent: list[Person]
    by_lot: list[Person]

    @property
    def in_a_sentence(self) -> str:
        """Such as "round 2" or "the final"."""
        name = self.round.name.lower()
        return name if name[-1].isdigit() else f"the {name}"

    @property
    def tables_out(self) -> list[NamedTable]:
        return [table for table in self.tables if table.is_out]

    @property
    def is_overdue(self) -> bool:
        closes_at = self.round.closes_at
        return bool(closes_at and closes_at <= timezone.now() and self.tables_out)

    @property
    def without_a_table(self) -> list[tuple[str, list[Person]]]:
        walkovers = [each for each in self.byes if each.id in self.round.walkovers]
        byes = [each for each in self.byes if each not in walkovers]
        return [each for each in [("Bye", byes), ("Walkover", walkovers)] if each[1]]


class BracketColumn(NamedTuple):
    drawn: NamedRound
    cards: list[Card]


class NamedTournament:
    def __init__(self, tournament: models.Tournament, is_member: bool) -> None:
        """`is_member` is for organisers, who see a draft too."""
        self.view = View(tournament, is_member, with_draft=is_member)
        self.tournament: Tournament = self.view.tournament
        roster = roster_of(tournament.league, is_member)
        self.names = {
            id: roster[id].label if id in roster else name for id, name in self.view.names.items()
        }
        self.rounds = [self._named(each) for each in self.view.rounds]
        self.winners = self.people(self.tournament.winners)
        self.here = self.people(
            each.player.id for each in self.tournament.entrants if each.status == "active"
        )

    def people(self, ids: Iterable[UUID]) -> list[Person]:
        return [Person(id, self.names[id]) for id in ids]

    def entrants(self, entrant_ids: Iterable[int]) -> list[Person]:
        return self.people(self.view.progress.players(entrant_ids))

    def numbered(self, number: int) -> NamedRound | None:
        return next((each for each in self.rounds if each.round.number == number), None)

    def standings(self) -> list[tuple[TournamentStanding, str]]:
        return [(row, self.names[row.player.id]) for row in self.view.standings]

    def rounds_to_come(self) -> list[RoundToCome]:
        return list(rounds_to_come(self.view.progress))

    @cached_property
    def bracket(self) -> list[BracketColumn]:
        """The knockout's rounds, with each table and each bye beside the table that it leads to."""
        progress = self.view.progress
        line = bracket_line(progress.seeding) if self.tournament.table_size == 2 else []
        slots = {entrant: at for at, entrant in enumerate(line)}
        by_seed = {player: slots[e] for player, e in progress.entrant_of.items() if e in slots}
        columns: list[BracketColumn] = []
        leads_to: dict[UUID, int] = {}
        for drawn in reversed([each for each in self.rounds if each.round.knockout]):
            cards: list[Card] = [*drawn.tables, *(Bye([p]) for p in drawn.byes)]
            # The seeds say how it is meant to go, and the next round says how it went.
            cards = _in_order(_in_order(cards, by_seed), leads_to)
            leads_to = {person.id: at for at, card in enumerate(cards) for person in card.people}
            columns.insert(0, BracketColumn(drawn, cards))
        return columns

    def _named(self, drawn: TournamentRound) -> NamedRound:
        tables = [NamedTable(table, _seated(table, self.names)) for table in drawn.tables]
        others = (self.people(ids) for ids in (drawn.byes, drawn.absent, drawn.by_lot))
        return NamedRound(drawn, tables, *others)


def _in_order(cards: list[Card], place_of: Mapping[UUID, int]) -> list[Card]:
    """A card on which nobody has a place stays after the one before it."""
    places, place = [], -1
    for card in cards:
        place = min((place_of[p.id] for p in card.people if p.id in place_of), default=place)
        places.append(place)
    return [card for _, card in sorted(zip(places, cards, strict=True), key=itemgetter(0))]


def _seated(table: TournamentTable, names: Mapping[UUID, str]) -> list[Person]:
    people = [
        Person(id, names[id], place, id in table.through if table.through else place == 1)
        for id, place in zip(table.players, table.places, strict=True)
    ]
    return sorted(people, key=lambda person: (person.place is None, person.place))
