"""A brief as arrays, which is how the searches see it.

People are numbered from 0. A round is an array of seats with a row for each table. A short
table's last seat holds the ghost, whose number is the count of people and who costs nothing to
meet. A bye is a short table of one.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from games.tournaments.pairings.brief import Brief, Seating

Ints = NDArray[np.int64]
Costs = NDArray[np.float64]


def table_sizes(people: int, table_size: int) -> list[int]:
    """As few as can be, the larger first. A 1 is a bye."""
    tables = -(-people // table_size)
    size, larger = divmod(people, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def empty_round(people: int, table_size: int) -> NDArray[np.bool_]:
    """True for each seat that a person takes."""
    sizes = np.array(table_sizes(people, table_size))
    taken: NDArray[np.bool_] = np.arange(sizes[0]) < sizes[:, None]
    return taken


def meetings_in(seats: Ints, ghost: int) -> Ints:
    """How often each two people share a table, in one round or in a stack of them."""
    tables = seats.reshape(-1, seats.shape[-1])
    pairs = tables[:, :, None] * (ghost + 1) + tables[:, None, :]
    met = np.bincount(pairs.ravel(), minlength=(ghost + 1) ** 2).reshape(ghost + 1, ghost + 1)
    met[ghost] = met[:, ghost] = 0
    np.fill_diagonal(met, 0)
    return met


@dataclass(frozen=True)
class Room:
    brief: Brief

    @property
    def ghost(self) -> int:
        return len(self.brief.entrants)

    @cached_property
    def taken(self) -> NDArray[np.bool_]:
        return empty_round(self.ghost, self.brief.table_size)

    @property
    def has_a_bye(self) -> bool:
        return int(self.taken[-1].sum()) == 1

    @cached_property
    def number_of(self) -> dict[int, int]:
        return {entrant: number for number, entrant in enumerate(self.brief.entrants)}

    @cached_property
    def met(self) -> Ints:
        """In the rounds that have been started."""
        tables = [table for past in self.brief.past for table in past.tables]
        widest = max(map(len, tables), default=1)
        seats = [self._numbers(table) + [self.ghost] * (widest - len(table)) for table in tables]
        return meetings_in(np.array(seats, np.int64).reshape(-1, widest), self.ghost)

    @cached_property
    def season(self) -> Ints:
        met = np.zeros_like(self.met)
        for pair, times in self.brief.season.items():
            one, other = self._numbers(pair)
            met[one, other] = met[other, one] = times
        met[self.ghost] = met[:, self.ghost] = 0
        return met

    @cached_property
    def sat_short(self) -> Ints:
        """How often each has had a bye, if this round has one, or else a short table."""
        if self.has_a_bye:
            return self._counted(each for past in self.brief.past for each in past.byes)
        return self._counted(
            each
            for past in self.brief.past
            for full in [max(map(len, past.tables), default=0)]
            for table in past.tables
            if len(table) < full
            for each in table
        )

    def short_in(self, seats: Ints) -> Ints:
        """How often each sits at a short table, in one round or in a stack of them."""
        short = seats[..., ~self.taken[:, -1], :-1]
        return np.bincount(short.ravel(), minlength=self.ghost + 1)

    def has_a_fair_bye(self, seats: Ints, had: Ints) -> bool:
        return not self.has_a_bye or bool(had[seats[-1, 0]] == had[: self.ghost].min())

    def seated(self, order: Sequence[int] | Ints) -> Ints:
        """A round that is filled table by table."""
        seats = np.full(self.taken.shape, self.ghost)
        seats[self.taken] = order
        return seats

    def seating(self, seats: Ints) -> Seating:
        entrants = self.brief.entrants
        groups = [[entrants[each] for each in row if each != self.ghost] for row in seats.tolist()]
        alone = [group[0] for group in groups if len(group) == 1]
        return Seating.of((group for group in groups if len(group) > 1), alone)

    def _numbers(self, entrants: Iterable[int]) -> list[int]:
        """Anyone who has left is the ghost."""
        return [self.number_of.get(each, self.ghost) for each in entrants]

    def _counted(self, entrants: Iterable[int]) -> Ints:
        return np.bincount(np.array(self._numbers(entrants), np.int64), minlength=self.ghost + 1)
