"""From the rows of each table to its places, and to the totals that are kept."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.imports.results.columns import Columns
from games.imports.results.outcomes import checked_places, is_a_total, places_by_score
from games.imports.results.seat_rows import SeatRow
from games.imports.results.tables import CROWD, Person, Placing, Table
from games.imports.sheets.sheet import BadCell, BadSheet, Fault, Question, quoted
from games.matches.paper_results import HIGHEST_TURN
from players.core.pauses import with_pauses

WINS = {"low": "The lowest, as with the dice's total", "high": "The highest, as with marks won"}


@dataclass(frozen=True)
class Scoring:
    """What a file's scores mean."""

    lowest_wins: bool
    #: Some table has scores and no places.
    decides: bool
    #: Why the scores are not kept as totals, if they are not.
    not_totals: str

    @property
    def questions(self) -> list[Question]:
        return [Question("wins", WINS, "low" if self.lowest_wins else "high")] * self.decides

    def notes(self) -> Iterator[str]:
        if self.decides:
            yield f"The {'lowest' if self.lowest_wins else 'highest'} score at a table wins."
        if self.not_totals:
            yield f"The scores are not kept as totals, since {self.not_totals}"


def scoring_of(tables: list[list[SeatRow]], columns: Columns, wins: str) -> Scoring:
    decides = any(seat.place is None for seats in tables for seat in seats)
    lead = sum(map(_winner_is_lowest, tables))
    if wins not in ("", *WINS) or (decides and not wins and "points" in columns.at):
        raise BadSheet(
            "There are points but no places, and the file does not say whether the most points "
            "or the fewest win.",
            asks=Question("wins", WINS),
        )
    lowest_wins = wins == "low" if wins else lead >= 0
    scored = [seat for seats in tables for seat in seats if seat.score is not None]
    odd = (s for s in scored if s.score is not None and not is_a_total(s.score, s.turns or 1))
    not_totals = ""
    if scored and not lowest_wins:
        not_totals = "the highest wins."
    elif seat := next(odd, None):
        not_totals = (
            f"{seat.score} on line {seat.line} cannot be one: a turn comes to between 0 and "
            f"{HIGHEST_TURN}. If a score covers several turns, add a column headed “turns”."
        )
    return Scoring(lowest_wins, decides, not_totals)


def tables_of(tables: list[list[SeatRow]], scoring: Scoring) -> tuple[list[Table], list[Fault]]:
    found, faults = [], []
    for seats in with_pauses(tables):
        first = seats[0]
        try:
            _check_seats(seats)
            places = zip(seats, _places(seats, scoring), strict=True)
            placings = sorted((_placing(*each, scoring) for each in places), key=lambda p: p.place)
            when, variant, ranked, voided = first.terms
            found.append(
                Table(first.line, when, tuple(placings), variant, ranked, voided, first.match_id)
            )
        except BadCell as fault:
            faults.append((first.line, str(fault)))
    return sorted(found, key=lambda table: table.line), faults


def _check_seats(seats: list[SeatRow]) -> None:
    if len(seats) == 1:
        raise BadCell(
            f"{quoted(seats[0].person.name)} is alone at this table. "
            "Give all the rows of one match the same date, time and table."
        )
    if len(seats) > CROWD:
        raise BadCell(f"{len(seats):,} rows are at this table. Give each table its own number.")
    lines: dict[Person, int] = {}
    for seat in seats:
        if (line := lines.setdefault(seat.person, seat.line)) != seat.line:
            raise BadCell(
                f"{quoted(seat.person.name)} sits twice at this table, on lines {line} and "
                f"{seat.line}. If these are two matches, give each a number of its own."
            )
        if seat.terms != seats[0].terms:
            raise BadCell(
                f"line {seat.line} is of this table, but differs in its variant or ranking."
            )


def _places(seats: list[SeatRow], scoring: Scoring) -> list[int]:
    places = [seat.place for seat in seats if seat.place is not None]
    if len(places) == len(seats):
        return checked_places(places)
    scores = [seat.score for seat in seats if seat.score is not None]
    if places or len(scores) < len(seats):
        line = next(seat.line for seat in seats if seat.place is None)
        raise BadCell(f"this table has places, but line {line} has none. Fill it in.")
    return places_by_score(scores, scoring.lowest_wins)


def _placing(seat: SeatRow, place: int, scoring: Scoring) -> Placing:
    if seat.score is not None and not scoring.not_totals:
        return Placing(seat.line, seat.person, place, int(seat.score), seat.turns or 1)
    return Placing(seat.line, seat.person, place, *(seat.exported or (None, 1)))


def _winner_is_lowest(seats: list[SeatRow]) -> int:
    """1 if the winner's score is below all others, -1 if it is above them, and otherwise 0."""
    won = next((seat for seat in seats if seat.place == 1), None)
    others = [seat.score for seat in seats if seat is not won and seat.score is not None]
    if not won or won.score is None or not others:
        return 0
    return (won.score < min(others)) - (won.score > max(others))
