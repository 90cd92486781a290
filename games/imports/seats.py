"""The players on each row of results, whatever the shape of the sheet."""

import re
from collections.abc import Container, Iterator
from decimal import Decimal
from functools import cache
from typing import NamedTuple
from uuid import UUID

from games.imports import cells
from games.imports.cells import BadCell, is_blank, quoted
from games.imports.columns import Layout, SeatColumns
from games.imports.headings import ORDINALS
from games.imports.people import Person
from games.imports.sheets import Row, Sheet
from games.matches.paper_results import HIGHEST_TURN, MOST_TURNS
from players.core.pauses import with_pauses
from players.names import name_key

#: More than any game seats. Nothing is worked out for such a table.
CROWD = 20
#: Between the names of several people in one cell.
AND = re.compile(r"(?<=\S)\s*[/&=+;]\s*(?=\S)|\s(?:and|und|et|vs?\.?)\s")
COMMA = re.compile(r"[,\n]")
WITH_A_NUMBER = re.compile(r".+[(\[] ?-?\d[^()]*[)\]]|.*\D(?::| -) ?\d+")
#: 2, 2nd, 2., =2, T2, 2=, and 2.0 from a spreadsheet.
PLACE = re.compile(
    r"(?:[=#t]|joint|tied)?[ -]?(\d\d?)(?:[.,]0*|st|nd|rd|th|er?|[º°ª位])? ?(?:=|place)?"
)
ADD_THEM = "If somebody is called that, add them to the members first."


class Seat(NamedTuple):
    row: Row
    person: Person
    place: int | None = None
    score: Decimal | None = None
    turns: int = 1
    #: A total and its turns, from an export's mean total.
    exported: tuple[int, int] | None = None


class Seats:
    """Reads the players on a row. A cell that is a member's name is always that member."""

    def __init__(self, sheet: Sheet, layout: Layout, rows: list[Row], members: Container[str]):
        self.sheet, self.layout, self.members = sheet, layout, members
        names = [seat.name[0] for seat in layout.seats if seat.name and not seat.in_heading]
        written = {row.at(at) for row in rows for at in [*names, layout.at.get("winner")]}
        #: The names that have a cell to themselves somewhere.
        self._alone = {name_key(cell) for cell in with_pauses(written)}
        self._takes_lists = len(layout.seats) > 1 or "winner" in layout.at
        self._people: dict[tuple[str, ...], list[Person]] = {}
        self._by_key: dict[object, Person] = {}
        self._number = cache(cells.number_in)
        self._place, self._total = cache(_place_in), cache(_total_in)

    def on(self, row: Row) -> list[Seat]:
        seats: list[Seat] = []
        place = before = 0
        for columns in self.layout.seats:
            if (found := [*self._seats(row, columns)]) and columns.place:
                place = place if columns.place == before else len(seats) + 1
                if place < (before := columns.place):
                    raise BadCell("a place is empty, but a later one is not. Move them up.")
                found = [seat._replace(place=place) for seat in found]
            seats += found
        if "won" in self.layout.at and seats:
            # In a row of two, a loss is the other's win.
            winner = 0 if cells.yes_or_no(row.at(self.layout.at["won"]), "won") else 1
            if winner == 0 or len(seats) == 2:
                seats[winner] = seats[winner]._replace(place=seats[winner].place or 1)
        return seats

    def is_somebody(self, name: str) -> bool:
        """Whether it is a member's name, or has a cell to itself among the file's players."""
        return bool(name.strip()) and (name_key(name) in self._alone or name in self.members)

    def _seats(self, row: Row, columns: SeatColumns) -> Iterator[Seat]:
        at, source = columns.at, self.sheet.header if columns.in_heading else row
        cell = {role: row.at(column) for role, column in at.items()}.get
        name, reference = [source.at(column) for column in columns.name], cell("reference", "")
        score = self._number(cell("score") or cell("points", ""), "score")
        if self.layout.seats[1:] and score is None:
            text = "".join([*name, reference])
            if columns.in_heading or is_blank(text) or text.strip().lower() == "n/a":
                return
        if (key := (cell("player_id", ""), reference, *name)) not in self._people:
            self._people[key] = [self._by_key.setdefault(p.key, p) for p in self._in(source, *key)]
        if (people := self._people[key])[1:] and (at or not self._takes_lists):
            raise BadCell(f"{quoted(name[0])} is more than one name. Give each a cell. {ADD_THEM}")
        turns = self._number(cell("turns", ""), "turns")
        if turns is not None and (turns < 1 or turns % 1):
            raise BadCell("the turns are a whole number, from 1.")
        place, exported = self._place(cell("place", "")), self._total(cell("mean_total", ""))
        yield from (Seat(row, each, place, score, int(turns or 1), exported) for each in people)

    def _in(self, row: Row, id: str, reference: str, *name: str) -> Iterator[Person]:
        reference, source_id = cells.reference_in(reference), id_in(id)
        if reference and is_blank("".join(name)):
            yield Person("", reference, source_id)
        elif source_id or len(name) != 1 or cells.text_in(name[0], "name") in self.members:
            yield Person(cells.name_in(*name), reference, source_id)
        else:
            for each in map(cells.name_in, self._listed(row.line, name[0])):
                if each not in self.members and (fault := cells.nobody_fault(each)):
                    raise BadCell(fault)
                if each not in self.members and WITH_A_NUMBER.fullmatch(each):
                    raise BadCell(
                        f"the number in {quoted(each)} is not that member's reference. "
                        f"If it is a score, give it a column of its own. {ADD_THEM}"
                    )
                yield Person(each, reference)

    def _listed(self, line: int, cell: str) -> Iterator[str]:
        is_whole = cells.NOBODY.fullmatch(cell.strip()) or cell.lstrip().startswith(("=", "'"))
        for part in [cell] if is_whole or not AND.search(cell) else AND.split(cell, CROWD):
            listed = [each for each in COMMA.split(part, CROWD) if each.strip()]
            if listed[1:] and part not in self.members:
                answers = {"name": "One name, as in “Lee, Sam”"}
                answers |= {"list": "Several players"} if self._takes_lists else {}
                are_known = all(map(self.is_somebody, listed))
                why = f"Line {line}: {quoted(part)} could be one person or several."
                only = "list" if are_known and self._takes_lists else ""
                if self.sheet.answer("commas", answers, why, [line], only) == "list":
                    yield from listed
                    continue
            yield part


def id_in(cell: str) -> UUID | None:
    try:
        return UUID(cell.strip()) if cell else None
    except ValueError:
        return None


def _place_in(cell: str) -> int | None:
    if not (text := cells.text_in(cell, "place")):
        return None
    word, found = cells.keyword(text), PLACE.fullmatch(text.lower())
    in_words = ORDINALS.get(word) or {"w": 1, "win": 1, "l": 2, "loss": 2}.get(word)
    if not (place := int(found[1]) if found else in_words):
        raise BadCell(
            f"{quoted(text)} is not a place. Write 1 for the winner, then 2, 3 and so on."
        )
    return place


def _total_in(cell: str) -> tuple[int, int] | None:
    """The total and the fewest turns that give this mean, to an export's two decimals."""
    if (mean := cells.number_in(cell, "mean total")) is None:
        return None
    if not 0 <= mean <= HIGHEST_TURN:
        raise BadCell(f"a mean total is from 0 to {HIGHEST_TURN}.")
    wanted = round(float(mean), 2)
    for turns in range(1, MOST_TURNS + 1):
        if round(round(wanted * turns) / turns, 2) == wanted:
            break
    return round(wanted * turns), turns
