"""Places and scores: reading them, and working out the one from the other."""

import re
from collections.abc import Sequence
from decimal import Decimal

from games.imports.results.columns import PLACES
from games.imports.sheets.cells import keyword, text_in
from games.imports.sheets.sheet import BadCell, quoted
from games.matches.paper_results import HIGHEST_TURN, MOST_TURNS
from games.rules.places import places_fault

#: 2, 2nd, 2., =2, T2, 2=, and 2.0 from a spreadsheet.
PLACE = re.compile(
    r"(?:[=#t]|joint|tied)?[ -]?(\d\d?)(?:[.,]0*|st|nd|rd|th|er?|[º°ª位])? ?(?:=|place)?"
)
NUMBER = re.compile(r"[-+]?\d{1,6}(?:[.,]\d{1,2}|[.,]\d{4,20}|[.,]000)?")


def place_in(cell: str) -> int | None:
    if not (text := text_in(cell, "place")):
        return None
    found = PLACE.fullmatch(text.lower())
    if not (place := int(found[1]) if found else PLACES.get(keyword(text))):
        raise BadCell(
            f"{quoted(text)} is not a place. Write 1 for the winner, then 2, 3 and so on."
        )
    return place


def number_in(cell: str, heading: str) -> Decimal | None:
    """1,234 is refused, since it could be either of two numbers."""
    text = text_in(cell, heading).replace("\N{MINUS SIGN}", "-")
    if text in ("", "-"):
        return None
    if not NUMBER.fullmatch(text):
        raise BadCell(f"the {heading} {quoted(text)} is not a plain number. Write it like 12.")
    return Decimal(text.replace(",", "."))


def checked_places(places: Sequence[int]) -> list[int]:
    """1, 2, 2, 3 is taken as 1, 2, 2, 4. A gap is a fault, since a row may be missing."""
    has_no_gap = set(places) == set(range(1, max(places) + 1))
    ranked = ranks(places) if has_no_gap else list(places)
    if fault := places_fault(ranked):
        raise BadCell(f"this table's places are {', '.join(map(str, sorted(places)))}. {fault}")
    return ranked


def places_by_score(scores: Sequence[Decimal], lowest_wins: bool) -> list[int]:
    places = ranks(scores if lowest_wins else [-score for score in scores])
    if places.count(1) > 1:
        raise BadCell(
            "the best score at this table is tied, and a match has one winner. "
            "Add a column headed “place”, and fill it in for this table."
        )
    return places


def ranks(values: Sequence[int] | Sequence[Decimal]) -> list[int]:
    return [1 + sum(other < value for other in values) for value in values]


def is_a_total(score: Decimal, turns: int) -> bool:
    return score == int(score) and 0 <= score <= HIGHEST_TURN * turns and 1 <= turns <= MOST_TURNS


def total_with_mean(mean: Decimal) -> tuple[int, int]:
    """The total and the fewest turns that give this mean, to an export's two decimals."""
    if not 0 <= mean <= HIGHEST_TURN:
        raise BadCell(f"a mean total is from 0 to {HIGHEST_TURN}.")
    wanted = round(float(mean), 2)
    for turns in range(1, MOST_TURNS + 1):
        if round(round(wanted * turns) / turns, 2) == wanted:
            break
    return round(wanted * turns), turns
