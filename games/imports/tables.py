"""From a sheet to the matches in it: which rows sit at one table, and how they placed."""

import re
from collections import Counter, defaultdict
from collections.abc import Container
from dataclasses import dataclass
from datetime import UTC, time
from decimal import Decimal
from functools import cache, lru_cache
from itertools import accumulate, combinations, groupby, pairwise
from typing import NamedTuple
from uuid import UUID

from games.imports.cells import WON, BadCell, keyword, plain_number, quoted, text_in, yes_or_no
from games.imports.columns import LABELS, Layout, ask, called, results_layout, rows_to_read
from games.imports.dates import Dates, When
from games.imports.headings import ORDINALS
from games.imports.people import ADD_THEM, Person
from games.imports.seats import CROWD, Seat, Seats, id_in
from games.imports.sheets import BadSheet, Fault, Limits, Row, Sheet, TooLarge, on_lines, refuse_any
from games.matches.paper_results import seat_fault
from games.rules.places import places_by, places_fault
from players.core.pauses import with_pauses
from players.names import name_key, reference_key

MOST_MATCHES, MOST_LINES = 20_000, 100_000
LIMITS = Limits(
    file_bytes=32 << 20,
    lines=MOST_LINES,
    unpacked_bytes=64 << 20,
    xml_elements=3_000_000,
    seconds=20,
    too_long=f"A file may have up to {MOST_MATCHES:,} matches, in its first {MOST_LINES:,} lines. "
    "Split this one into several files.",
)
WINS = {"low": "The lowest, as with the dice's total", "high": "The highest, as with marks won"}
GAPS = {"split": "Another match starts there", "join": "It is all one match"}
#: What may be a score or a place beside a name: “Ada 4”, “Ada - 4”, “Ada (4 pts)”, “1. Ada”.
A_NUMBER = re.compile(
    r"(?<=[^\d\s])( ?[(\[] ?-?\d[^()]*[)\]]|( ?: ?| - ?| )\d{1,3}( ?pts)?)$|^\d{1,3}[.):]? (?=\D)"
)


class Placing(NamedTuple):
    line: int
    person: Person
    place: int
    total: int | None = None
    turns: int = 1


@dataclass(frozen=True, slots=True)
class Table:
    """One match, as the file has it."""

    line: int
    when: When
    #: The winner first.
    placings: tuple[Placing, ...]
    variant: str = ""
    ranked: bool = True
    voided: bool = False
    #: Its id, in a league's own export.
    source_id: UUID | None = None

    @property
    def details(self) -> str:
        """Stored with each imported match, to know it again, so its form must not change."""
        totals = sorted((each.place, str(each.total), each.turns) for each in self.placings)
        return " ".join([self.variant, *(f"{total}/{turns}" for _, total, turns in totals)])


#: A table before its places are worked out. A seat has a place only if the sheet gives it one.
Sitting = tuple[When, list[Seat]]


def read_tables(sheet: Sheet, members: Container[str] = ()) -> list[Table]:
    """`members` has each member's name, so that “Bo & Co” is not taken for two people."""
    layout = results_layout(sheet)
    faults: list[Fault] = []
    sittings, tables = [], []
    for when, seats in with_pauses(_sittings(sheet, layout, members, faults)):
        try:
            sittings.append((when, _checked(layout, seats)))
        except BadCell as fault:
            faults.append((seats[0].row.line, str(fault)))
    if len(sittings) > MOST_MATCHES:
        raise TooLarge(LIMITS.too_long)
    faults += _names_with_scores([seats for _, seats in sittings], members)
    lowest_wins, keeps_totals = _scoring(sheet, layout, [seats for _, seats in sittings])
    for when, seats in with_pauses(sittings):
        try:
            tables.append(_table(layout, when, seats, lowest_wins, keeps_totals))
        except BadCell as fault:
            faults.append((seats[0].row.line, str(fault)))
    refuse_any(faults)
    if not tables:
        raise BadSheet(f"There are no results below the header on line {sheet.header.line}.")
    return sorted(tables, key=lambda table: table.line)


def _filled_down(sheet: Sheet, layout: Layout) -> tuple[list[Row], dict[int, int]]:
    """The rows, with what is written once for several, as in merged cells; and each line's block.

    A block starts after a row that holds no result, and where the same is written afresh.
    """
    rows, date = rows_to_read(sheet, layout), layout.at["date"]
    starts = {row.line for above, row in pairwise(rows) if not above.line}
    carried = [(at, role) for at, role in layout.roles.items() if role in ("date", "time", *LABELS)]
    for at, role in sorted(carried, key=lambda each: each[1] != "date"):
        written = [row.at(at).strip() for row in rows if row.line or row.at(at).strip()]
        # One last row with no date, below a column for each player, may add up the others.
        has_gaps = "" in written[: -1 if layout.seats[0].in_heading else None] and any(written)
        # Where a sheet repeats a value from row to row, an empty cell is a slip and not a ditto.
        if not has_gaps or any(a and a == b for a, b in pairwise(written)):
            continue
        sheet.notes.append(f"A row with no {role} takes that of the row above.")
        above = day = ""
        for number, row in enumerate(rows):
            if role == "time" and row.at(date) != day:
                above, day = "", row.at(date)
            if row.at(at).strip():
                starts |= {row.line} if row.at(at) == above else set()
                above = row.at(at)
            elif row.line:
                cells = [*row.cells, *[""] * at]
                rows[number] = Row(row.line, [*cells[:at], above, *row.cells[at + 1 :]])
    lines = [row.line for row in rows if row.line]
    blocks = accumulate(int(line in starts) for line in lines)
    return [row for row in rows if row.line], dict(zip(lines, blocks, strict=True))


def _sittings(
    sheet: Sheet, layout: Layout, members: Container[str], faults: list[Fault]
) -> list[Sitting]:
    """A table with a bad row is left out, so that the one slip is not reported twice."""
    rows, blocks = _filled_down(sheet, layout)
    date, clock = layout.at["date"], layout.at.get("time")
    dates, reader = Dates(sheet, rows, date), Seats(sheet, layout, members)
    labels = [at for at, role in layout.roles.items() if role in LABELS and not layout.seats[1:]]
    label_in = cache(_label_in)
    found: list[Sitting] = []
    groups: dict[tuple[When, tuple[str, ...]], list[Seat]] = defaultdict(list)
    spoiled: set[tuple[When | None, tuple[str, ...] | None]] = set()
    for row in with_pauses(rows):
        when, label = None, None
        try:
            label = label_in(*map(row.at, labels))
            when = dates.when(row.at(date), row.at(clock))
            if "played_at_utc" in layout.at and not (when.time and when.time.tzinfo):
                when = When(when.day, (when.time or time()).replace(tzinfo=UTC))
            if not (seats := reader.on(row)):
                raise BadCell("nobody is in this match. Fill it in, or delete the row.")
            if seats[1:] or layout.seats[1:]:
                found.append((when, seats))
            else:
                groups[when, label] += seats
        except BadCell as fault:
            faults.append((row.line, str(fault)))
            spoiled.add((when, label))
    if groups and not labels:
        sheet.notes.append("No column is headed “table”, so each date and time is one table.")
    whole = [
        (when, seats)
        for (when, label), seats in groups.items()
        if not spoiled & {(when, label), (None, label), (None, None)}
    ]
    parted = [(when, part) for when, seats in whole for part in _parted(sheet, seats, blocks)]
    if "won" in layout.at:
        _check_listed_once(found)
    _check_for_more_players(sheet, layout, [seats for _, seats in found], members)
    _check_for_more_about_tables(sheet, layout, [seats for _, seats in parted])
    return found + parted


def _label_in(*cells: str) -> tuple[str, ...]:
    label = tuple(reference_key(plain_number(text_in(cell, "table"))) for cell in cells)
    if cells and not any(label):
        raise BadCell("the table is missing. Fill it in.")
    return label


def _parted(sheet: Sheet, seats: list[Seat], blocks: dict[int, int]) -> list[list[Seat]]:
    """Rows of one date and table may be several matches: if each has its winner, or after a gap."""
    if len(firsts := [at for at, seat in enumerate(seats) if seat.place == 1]) == 1:
        return [seats]
    parts = [[*part] for _, part in groupby(seats, lambda seat: blocks[seat.row.line])]
    has_repeats = len({seat.person for seat in seats}) < len(seats)
    if sum(len(part) > 1 for part in parts) < 2:
        runs = [seats[start:end] for start, end in pairwise([*firsts, len(seats)])]
        is_in_order = firsts[:1] == [0] and all(run[1:] and run[-1].place for run in runs)
        return runs if has_repeats and is_in_order else [seats]
    if firsts or has_repeats:
        return parts
    why = f"Line {parts[1][0].row.line} could start another match, or belong with the rows above."
    answer = sheet.answer("gaps", GAPS, why, [seat.row.line for seat in seats])
    return parts if answer == "split" else [seats]


def _check_for_more_about_tables(sheet: Sheet, layout: Layout, groups: list[list[Seat]]) -> None:
    """Where only scores decide, a column that is not read may mark the winners, or part tables."""
    scored = [seats for seats in groups if [seat.place for seat in seats].count(1) != 1]
    is_a_win = cache(lambda cell: keyword(cell) in WON)
    for at in layout.unknown:
        cells = [[seat.row.at(at).strip() for seat in seats] for seats in with_pauses(scored)]
        marked = sum(sum(map(is_a_win, each)) == 1 for each in cells)
        sizes = [Counter(accumulate(each, _or_above)) for each in cells]
        divided = [min(size.values()) > 1 for size in sizes if len(size) > 1 and size.total() > 3]
        if divided and all(divided):
            why = f"Column {called(sheet, at)} could tell one table from another."
            raise ask(sheet, why, [at], "table")
        if marked * 2 > len(scored) and "winner" not in layout.at:
            raise ask(sheet, f"Column {called(sheet, at)} could say who won.", [at])


def _or_above(above: str, cell: str) -> str:
    return cell or above


def _check_for_more_players(
    sheet: Sheet, layout: Layout, matches: list[list[Seat]], members: Container[str]
) -> None:
    """A column that is not read may name somebody who is otherwise missing from the row."""
    key = cache(name_key)
    players = {key(seat.person.name) for seats in matches for seat in seats}
    is_somebody = cache(lambda name: key(name) in players or name in members)
    for at in layout.unknown:
        # As “Loser 2” does, even if its players are in no other match.
        is_numbered = keyword(sheet.header.at(at)).rstrip("0123456789") in ("player", *ORDINALS)
        for seats in with_pauses(matches):
            name = seats[0].row.at(at).strip()
            is_a_player = name and (is_numbered or is_somebody(name))
            if is_a_player and key(name) not in {key(seat.person.name) for seat in seats}:
                why = f"Column {called(sheet, at)} could name another player."
                raise ask(sheet, why, [at], "", [seats[0].row.line])


def _names_with_scores(tables: list[list[Seat]], members: Container[str]) -> list[Fault]:
    """“Team 1” and “Team 2” are whole names if they ever meet, since nobody sits twice."""
    first = {seat.person: seat.row.line for seats in tables[::-1] for seat in seats}
    bare = {person: A_NUMBER.sub("", person.name) for person in first}
    new = [p for p in first if bare[p] != p.name and not p.source_id and p.name not in members]
    met = {
        bare[one.person]
        for seats in with_pauses(tables if new else [])
        for one, other in combinations(seats, 2)
        if bare[one.person] == bare[other.person]
    }
    advice = f"may be a score. If it is, give it a column of its own. {ADD_THEM}"
    return [
        (first[p], f"the number in {quoted(p.name)} {advice}") for p in new if bare[p] not in met
    ]


def _check_listed_once(matches: list[Sitting]) -> None:
    """A sheet of players, opponents and outcomes may have each match from both sides."""
    rows = {(when, *((seat.person, seat.place) for seat in seats)) for when, seats in matches}
    if rows and all((when, *seats[::-1]) in rows for when, *seats in rows):
        raise BadSheet("Each match is listed twice, once for each player. Keep the winners' rows.")


def _checked(layout: Layout, seats: list[Seat]) -> list[Seat]:
    """With place 1 for whoever a column of winners names."""
    if len(seats) == 1:
        advice = "Give all the rows of one match the same date, time and table."
        advice = "Fill in the others, or delete the row." if layout.seats[1:] else advice
        raise BadCell(f"{quoted(str(seats[0].person))} is alone at this table. {advice}")
    if len(seats) > CROWD:
        raise BadCell(f"{len(seats):,} rows are at this table. Give each table its own number.")
    if len(people := {seat.person for seat in seats}) < len(seats):
        twice = max(people, key=[seat.person for seat in seats].count)
        lines = on_lines(sorted({seat.row.line for seat in seats if seat.person == twice}))
        advice = (
            "" if layout.seats[1:] else " Number the matches, or put an empty row between them."
        )
        raise BadCell(f"{quoted(str(twice))} sits twice at this table, on {lines}.{advice}")
    if (column := layout.at.get("winner")) is None:
        return seats
    named = {name_key(text_in(seat.row.at(column), "winner")) for seat in seats} - {""}
    winners = [seat for seat in seats if name_key(str(seat.person)) in named]
    if len(winners) < len(named):
        raise BadCell("the winner is not one of this match's players.")
    return [seat._replace(place=seat.place or 1) if seat in winners else seat for seat in seats]


def _scoring(sheet: Sheet, layout: Layout, tables: list[list[Seat]]) -> tuple[bool, bool]:
    """Whether the lowest score wins, and whether the scores are kept as totals."""
    if not (scored := [seat for seats in tables for seat in seats if seat.score is not None]):
        return True, True
    odd = next((seat for seat in scored if not _is_a_total(seat)), None)
    misfit = f"{odd.score} on line {odd.row.line} cannot be a total at Threes." if odd else ""
    #: The lines of the known winners, by where their scores stand.
    sides: dict[str, list[int]] = defaultdict(list)
    for seats in tables:
        scores = {seat.score for seat in seats if seat.score is not None}
        for seat in (each for each in seats if each.place == 1 and len(scores) > 1):
            side = {min(scores): "low", max(scores): "high"}.get(seat.score or Decimal(), "other")
            sides[side].append(seat.row.line)
    wins = sheet.choices.wins or next((each for each in WINS if sides.keys() == {each}), "")
    if any(len({seat.score for seat in seats if not seat.place} - {None}) > 1 for seats in tables):
        why = f"The file does not say whether the lowest score wins or the highest. {misfit}"
        only = wins or ("" if sides or odd or "points" in layout.at else "low")
        wins = sheet.answer("wins", WINS, why.strip(), [(odd or scored[0]).row.line], only)
        sheet.notes.append(f"Where the file gives no places, the {wins}est score comes first.")
    if against := sorted(sides["high"] + sides["other"]) if wins != "high" else []:
        sheet.notes.append(f"The winner does not have the lowest score: {on_lines(against)}.")
    cause = misfit and f"{misfit} If it covers several turns, add a column headed “turns”."
    if wins == "high":
        cause = "you chose the highest." if sheet.choices.wins else "the winners have the highest."
    elif against and not wins and len(against) >= len(sides["low"]):
        cause = "they do not follow the places."
    if cause:
        sheet.notes.append(f"The scores are not kept as totals, since {cause}")
    return wins != "high", not cause


def _is_a_total(seat: Seat) -> bool:
    score = seat.score or 0
    return score == int(score) and not seat_fault(int(score), seat.turns)


def _table(
    layout: Layout, when: When, seats: list[Seat], lowest_wins: bool, keeps_totals: bool
) -> Table:
    at = layout.at.get
    terms = {
        _terms(seat.row.at(at("variant")), seat.row.at(at("ranked")), seat.row.at(at("voided")))
        for seat in seats
    }
    if len(terms) > 1:
        raise BadCell("the rows of this table differ in their variant or ranking.")
    placings = [
        Placing(seat.row.line, seat.person, place, int(seat.score), seat.turns)
        if keeps_totals and seat.score is not None
        else Placing(seat.row.line, seat.person, place, *(seat.exported or ()))
        for seat, place in zip(seats, _places(layout, seats, lowest_wins), strict=True)
    ]
    placings.sort(key=lambda placing: placing.place)
    source_id = None if layout.seats[1:] else id_in(seats[0].row.at(at("match_id")))
    return Table(seats[0].row.line, when, tuple(placings), *terms.pop(), source_id)


def _places(layout: Layout, seats: list[Seat], lowest_wins: bool) -> list[int]:
    if len(places := [seat.place for seat in seats if seat.place]) == len(seats):
        # 1, 2, 2, 3 is taken as 1, 2, 2, 4. A gap is a fault, since a row may be missing.
        ranked = places_by(places) if len(set(places)) == max(places) else places
        if fault := places_fault(ranked):
            raise BadCell(f"this table's places are {', '.join(map(str, sorted(places)))}. {fault}")
        return ranked
    others = [seat for seat in seats if not seat.place]
    scores = [s.score if lowest_wins else -s.score for s in others if s.score is not None]
    has_other_ways = scores or layout.seats[0].at.keys() & {"place", "score", "points"}
    if places.count(1) > 1 or not (places or has_other_ways):
        raise BadCell(f"a match has one winner, and this one has {places.count(1) or 'none'}.")
    if "place" in layout.at and (places or not scores):
        raise BadCell(f"the place is missing on line {others[0].row.line}. Fill it in.")
    if len(scores) < len(others) and (scores or not places):
        line = next(seat.row.line for seat in others if seat.score is None)
        raise BadCell(f"the score is missing on line {line}. Fill it in, or delete that row.")
    ranks = iter(places_by(scores) or [1] * len(others))
    ranked = [seat.place or next(ranks) + len(places) for seat in seats]
    if ranked.count(1) > 1:
        raise BadCell(
            "the best score at this table is tied, and a match has one winner. Add a column "
            f"headed “{'winner' if layout.seats[1:] else 'place'}”, and fill it in for this table."
        )
    return ranked


@lru_cache(maxsize=64)
def _terms(variant: str, ranked: str, voided: str) -> tuple[str, bool, bool]:
    is_ranked, is_voided = yes_or_no(ranked, "ranked"), yes_or_no(voided, "voided")
    return text_in(variant, "variant"), is_ranked is not False, bool(is_voided)
