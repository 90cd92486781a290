"""What a draw is given, and what it gives back. Entrants are named by any distinct integers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, Self


@dataclass(frozen=True)
class Seating:
    """One round. The first at each table opens."""

    tables: tuple[tuple[int, ...], ...]
    byes: tuple[int, ...] = ()

    @classmethod
    def of(cls, tables: Iterable[Iterable[int]], byes: Iterable[int] = ()) -> Self:
        return cls(tuple(map(tuple, tables)), tuple(byes))

    @property
    def groups(self) -> list[tuple[int, ...]]:
        """With each bye as a table of one."""
        return [*self.tables, *((entrant,) for entrant in self.byes)]

    @property
    def people(self) -> set[int]:
        return {entrant for group in self.groups for entrant in group}


@dataclass(frozen=True)
class Brief:
    format: Literal["mixer", "swiss", "knockout"]
    #: Those to be seated: two or more. In a knockout, the top seed first.
    entrants: tuple[int, ...]
    table_size: int
    #: The rounds that have been started, without those who were absent.
    past: tuple[Seating, ...] = ()
    #: How often each pair has met this season, outside this tournament.
    season: Mapping[tuple[int, int], int] = field(default_factory=dict)
    #: For a Swiss: each entrant's points and rank.
    standing: Mapping[int, tuple[float, int]] = field(default_factory=dict)
    #: For a knockout: everyone who started it, the top seed first.
    seeding: tuple[int, ...] = ()
    #: For a mixer: how many rounds are to come, this one included.
    rounds_left: int = 1
    #: For a mixer: the last draw's `plan`.
    plan: tuple[Seating, ...] = ()


@dataclass(frozen=True)
class Draw:
    seating: Seating
    #: For a mixer: this round and those that are meant to follow it.
    plan: tuple[Seating, ...] = ()
