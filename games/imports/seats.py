"""The players on each row of results, whatever the shape of the sheet."""

import re
from collections.abc import Container, Iterator
from decimal import Decimal
from functools import cache
from typing import NamedTuple
from uuid import UUID

from games.imports import cells
from games.imports.cells import BadCell, is_blank, quoted
from games.imports.columns import OF_A_SEAT, Layout, SeatColumns
from games.imports.headings import ORDINALS
from games.imports.people import ADD_THEM, NOBODY, Person
from games.imports.sheets import Row, Sheet
from games.matches.paper_results import HIGHEST_TURN, MOST_TURNS

#: More than any game seats. Nothing is worked out for such a table.
CROWD = 20
#: Between the names of several people in one cell.
AND = re.compile(r"(?<=\S)\s*[/&=+;]\s*(?=\S)|\s(?:and|und|et|vs?\.?)\s")
COMMA = re.compile(r"[,\n]")
ONE_NAME, SEVERAL = {"name": "One name, as in “Lee, Sam”"}, {"list": "Several players"}
#: 2, 2nd, 2., =2, T2, 2=, and 2.0 from a spreadsheet.
PLACE = re.compile(
    r"(?:[=#t]|joint|tied)?[ -]?(\d\d?)(?:[.,]0*|st|nd|rd|th|er?|[º°ª位])? ?(?:=|place)?"
)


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

    def __init__(self, sheet: Sheet, layout: Layout, members: Container[str]) -> None:
        self.sheet, self.layout, self.members = sheet, layout, members
        self._takes_lists = len(layout.seats) > 1 or "winner" in layout.at
        self._people: dict[tuple[str, ...], list[Person]] = {}
        self._by_key: dict[object, Person] = {}
        self._figures = cache(_figures)

    def on(self, row: Row) -> list[Seat]:
        seats: list[Seat] = []
        place = before = 0
        for columns in self.layout.seats:
            if (found := self._seats(row, columns)) and columns.place:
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

    def _seats(self, row: Row, columns: SeatColumns) -> list[Seat]:
        name = [*map((self.sheet.header if columns.in_heading else row).at, columns.name)]
        id, reference, *figures = [row.at(columns.at.get(role)) for role in OF_A_SEAT]
        place, score, turns, exported = self._figures(*figures)
        if self.layout.seats[1:] and score is None:
            text = "".join([*name, reference])
            if columns.in_heading or text.strip().lower() == "n/a" or is_blank(text):
                return []
        if (key := (id, reference, *name)) not in self._people:
            self._people[key] = [self._by_key.setdefault(p.key, p) for p in self._in(row, *key)]
        if (people := self._people[key])[1:] and (columns.at or not self._takes_lists):
            raise BadCell(f"{quoted(name[0])} is more than one name. Give each a cell. {ADD_THEM}")
        return [Seat(row, each, place, score, turns, exported) for each in people]

    def _in(self, row: Row, id: str, reference: str, *name: str) -> list[Person]:
        reference, source_id = cells.reference_in(reference), id_in(id)
        if reference and is_blank("".join(name)):
            return [Person("", reference, source_id)]
        if source_id or len(name) != 1 or cells.text_in(name[0], "name") in self.members:
            return [Person(cells.name_in(*name), reference, source_id)]
        return [Person(cells.name_in(each), reference) for each in self._listed(row.line, name[0])]

    def _listed(self, line: int, cell: str) -> Iterator[str]:
        is_whole = NOBODY.fullmatch(cell.strip()) or cell.lstrip().startswith(("=", "'"))
        for part in [cell] if is_whole or not AND.search(cell) else AND.split(cell, CROWD):
            listed = [each for each in COMMA.split(part, CROWD) if each.strip()]
            why = f"Line {line}: {quoted(part)} could be one person or several."
            answers = ONE_NAME | SEVERAL if self._takes_lists else ONE_NAME
            is_a_list = listed[1:] and not is_whole and part not in self.members
            if is_a_list and self.sheet.answer("commas", answers, why, [line]) == "list":
                yield from listed
            else:
                yield part


def id_in(cell: str) -> UUID | None:
    try:
        return UUID(cell.strip()) if cell else None
    except ValueError:
        return None


def _figures(
    place: str, score: str, points: str, turns: str, mean_total: str
) -> tuple[int | None, Decimal | None, int, tuple[int, int] | None]:
    if (count := cells.number_in(turns, "turns")) is not None and (count < 1 or count % 1):
        raise BadCell("the turns are a whole number, from 1.")
    exported = _total_in(mean_total, min(int(count or 1), MOST_TURNS))
    return _place_in(place), cells.number_in(score or points, "score"), int(count or 1), exported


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


def _total_in(cell: str, fewest_turns: int) -> tuple[int, int] | None:
    """The total and the turns that give this mean, to an export's two decimals."""
    if (mean := cells.number_in(cell, "mean total")) is None:
        return None
    if not 0 <= mean <= HIGHEST_TURN:
        raise BadCell(f"a mean total is from 0 to {HIGHEST_TURN}.")
    wanted = round(float(mean), 2)
    for turns in range(fewest_turns, MOST_TURNS + 1):
        if round(round(wanted * turns) / turns, 2) == wanted:
            break
    return round(wanted * turns), turns
