"""The role of each column, as it was chosen or else as its heading says; and the rows to read."""

import re
from collections.abc import Container, Iterable
from functools import cache
from typing import NamedTuple

from games.imports import headings
from games.imports.cells import (
    LOST,
    MOST_COLUMNS,
    NUMBER,
    WON,
    is_blank,
    is_total,
    keyword,
    quoted,
    shown,
)
from games.imports.dates import is_a_date
from games.imports.files import header_line, open_file
from games.imports.headings import ORDINALS, PLACES, meanings_in
from games.imports.sheets import SAMPLE, BadSheet, Column, Row, Sheet, on_lines, refuse_any, some_of
from players.core.pauses import with_pauses

NAME_PARTS = {"first_name": "First name", "middle_name": "Middle name", "last_name": "Last name"}
#: Each role's label. The roles of a league's own export are offered only where a column has one.
ROSTER_ROLES = {"ignore": "Ignore", "name": "Name", "reference": "Member no.", "role": "Role"}
ROSTER_ROLES |= NAME_PARTS
RESULTS_ROLES = {
    "ignore": "Ignore",
    "date": "Date",
    "time": "Time",
    "table": "Table or match",
    "round": "Round",
    "name": "Player's name",
    "reference": "Member no.",
    "place": "Place",
    "score": "Score",
    "points": "Points",
    "turns": "Turns",
    "winner": "Winner's name",
    "won": "Won or lost",
    "player_score": "Their score",
    **{place: f"Who came {place}" for place in PLACES},
    **NAME_PARTS,
    "variant": "Variant",
    "ranked": "Ranked or not",
    "voided": "Voided or not",
}
EXPORT_ROLES = {
    "played_at_utc": "Date in UTC",
    "mean_total": "Mean total",
    "match_id": "Match's id",
    "player_id": "Player's id",
}
#: With several players in a row, each player has one of these, in the same order.
OF_A_SEAT = ("player_id", "reference", "place", "score", "points", "turns", "mean_total")
#: Rows that agree in all of these are one match.
LABELS = ("round", "table", "match_id")
#: The roles that more than one column may have, whatever the shape.
REPEATABLE = {"ignore", "name", "player_score", *PLACES, *LABELS}
#: A row with nothing but these holds no result.
CIRCUMSTANCES = {"date", "time", "variant", "ranked", "voided", *LABELS}
SECOND_HEADER = "this is a second header, unlike the first. Import the rows below it by themselves."
SPLIT_CELL = (
    "a cell seems to have a comma in it, which splits the row into too many columns. "
    "Put that cell in double quotes, or give every column a heading."
)
#: A heading is of no use where the sheet has one of the others.
OUTRANKED = {
    "date": {"played_at_utc"},
    "day": {"played_at_utc", "date"},
    "time": {"played_at_utc"},
    "points": {"place", "score"},
    "result": {"place", "won", *PLACES},
    "won": {"place", *PLACES},
    "winner": {"place", "won", *PLACES},
}
#: The role of a heading that is none itself. An empty role is asked for.
IN_A_ROW_OF_ONE = {"day": "date", "result": "place", "winner": "", "opponent": ""}
IN_A_ROW_OF_SEVERAL = {"day": "date", "result": "won", "opponent": ""}
OUTCOMES = {"place", "score", "points", "winner", "won"}
Roles = dict[int, str]


class SeatColumns(NamedTuple):
    """Where a row has one of its players."""

    #: The columns of the name's parts. With a column for each player, the heading is the name.
    name: tuple[int, ...]
    at: dict[str, int]
    #: The place that the heading gives.
    place: int | None = None
    in_heading: bool = False


class Layout(NamedTuple):
    roles: Roles
    #: The column of each role, or one of them.
    at: dict[str, int]
    seats: list[SeatColumns]
    #: Columns that are ignored only because their heading is not known.
    unknown: list[int]


def roster_layout(sheet: Sheet) -> Layout:
    open_file(sheet, headings.ROSTER)
    chosen, meant = _chosen(sheet), meanings_in(sheet.header, headings.ROSTER)
    usual = {at: role for at, role in meant.items() if role in ROSTER_ROLES and role != "name"}
    used = [at for at in range(sheet.width) if sheet.sample(at)]
    if not {*chosen.values()} & {"name", "first_name"}:
        usual |= _name_roles(sheet) or ({} if used[1:] else dict.fromkeys(used, "name"))
    roles = _settled(sheet, usual, chosen, ())
    if len(names := _name_columns(roles)) > 1:
        raise ask(sheet, "More than one column could have the names.", _having(roles, "name"))
    if not names:
        raise ask(sheet, "No heading says which column has the names.", used[:1], "name")
    if sheet.fits(names[0][0], lambda cell: keyword(cell) in headings.ROLE_WORDS):
        header_line(sheet, f"Line {sheet.header.line} could be the header or a member.")
    if [keyword(sheet.header.at(at)) for at in names[0]] != ["name"]:
        where = " and ".join(called(sheet, at) for at in names[0])
        sheet.notes.append(f"The names are taken from column {where}.")
    return _layout(sheet, roles, [SeatColumns(names[0], {})], [])


def results_layout(sheet: Sheet) -> Layout:
    open_file(sheet, headings.RESULTS)
    meant = meanings_in(sheet.header, headings.RESULTS)
    roles = _results_roles(sheet, meant, _chosen(sheet))
    given, known = set(roles.values()), roles | meant
    unknown = [at for at in range(sheet.width) if at not in known and sheet.sample(at)]
    if not given & {"date", "played_at_utc"}:
        if dated := [at for at in range(sheet.width) if sheet.fits(at, is_a_date)]:
            raise ask(sheet, "No column is headed “date”.", dated[:1], "date")
        raise BadSheet("The file has no dates, and each match needs one. Add a column of them.")
    if any(is_a_date(sheet.header.at(at)) for at in _having(roles, "date")):
        header_line(sheet, f"Line {sheet.header.line} could be the header or a result.")
    seats = _seats(sheet, roles)
    if not seats or seats[0].in_heading:
        why = "The headings do not say which columns are players."
        scores = [at for at in unknown if any(map(NUMBER.fullmatch, sheet.sample(at)))]
        if scores and (seats or len(scores) * 2 > len(unknown)):
            raise ask(sheet, why, scores, "player_score")
        if not seats:
            raise ask(sheet, why, [at for at in unknown if at not in scores], "name")
    elif not (given & OUTCOMES or seats[0].place):
        why = "No column says who won: none is headed “place”, “score” or “winner”."
        raise ask(sheet, why, unknown) if unknown else BadSheet(f"{why} Add one.")
    return _layout(sheet, roles, seats, unknown)


def rows_to_read(sheet: Sheet, layout: Layout) -> list[Row]:
    """A row that names nobody has line 0, and no cells if it is a total or a repeated header."""
    date, place, names = layout.at.get("date"), layout.at.get("place"), layout.seats[0].name
    words = {at: keyword(sheet.header.at(at)) for at, r in layout.roles.items() if r != "ignore"}
    essential = [at for at in words if layout.roles[at] not in CIRCUMSTANCES]
    heading_words, name = {"name", *words.values()} - {""}, names[0] if names else None
    is_a_heading = cache(lambda cell: keyword(cell) in heading_words)
    adds_up, blank = cache(is_total), cache(is_blank)
    rows, faults, passed_over = [], [], [row.line for row in sheet.titles]
    for row in with_pauses(sheet.rows):
        day, first = row.at(date), next(filter(None, row.cells), "")
        # With a date and a place, “Total” is somebody's name.
        label = "" if day and row.at(place) else " ".join(map(row.at, names))
        if adds_up(label) or (first != row.at(name) and adds_up(first)):
            passed_over.append(row.line)
            row = Row(0, [])
        elif all(map(blank, map(row.at, essential))):
            passed_over += [row.line] if row.filled else []
            row = Row(0, row.cells)
        elif is_a_heading(day) or is_a_heading(row.at(name)):
            if any(keyword(row.at(at)) != words[at] for at in words):
                faults.append((row.line, SECOND_HEADER))
            row = Row(0, [])
        elif row.line in sheet.overfull:
            faults.append((row.line, SPLIT_CELL))
        rows.append(row)
    # An earlier header may have had the dates in another column.
    above = (at for row in sheet.titles for at, c in enumerate(row.cells) if keyword(c) == "date")
    dates = {date, *above}
    for row in sheet.titles:
        if len(row.filled) > 2 and any(is_a_date(row.at(at)) for at in dates):
            faults.append((row.line, f"this is above the header on line {sheet.header.line}."))
    refuse_any(faults)
    if passed_over:
        sheet.notes.append(f"Passed over, as naming nobody: {on_lines(passed_over)}.")
    return rows


def ask(
    sheet: Sheet, why: str, columns: list[int], proposal: str = "", lines: Iterable[int] = ()
) -> BadSheet:
    """For the roles of these columns."""
    for at in columns:
        sheet.columns[at] = sheet.columns[at]._replace(role=proposal, is_open=True)
    first = [row.line for row in sheet.rows[:SAMPLE] if row.filled][:3]
    return BadSheet(why, lines=[*lines] or first, asks="columns")


def called(sheet: Sheet, column: int) -> str:
    heading = sheet.header.at(column)
    return _letter(column) + (f" ({quoted(heading)})" if heading.strip() else "")


def _results_roles(sheet: Sheet, meant: Roles, chosen: Roles) -> Roles:
    """Only a heading that is of use in the sheet's shape gives a role."""
    meant = {at: each for at, each in meant.items() if each not in headings.NAMES.values()}
    meant |= _people(sheet, meant, set(chosen.values()))
    has = [*(meant | chosen).values()]
    people = sum(role in ("name", *PLACES) for role in has)
    if is_a_match := people > 1 or "player_score" in has:
        meant |= dict.fromkeys(headings.numbered(sheet.header, "score"), "score")
        has = [*(meant | chosen).values()]
        unshared = {role for role in OF_A_SEAT if has.count(role) != people}
        unshared |= {"result"} if "winner" in has else set()
        meant = {at: each for at, each in meant.items() if each not in unshared}
    has = [*(meant | chosen).values()]
    plain = IN_A_ROW_OF_SEVERAL if is_a_match else IN_A_ROW_OF_ONE
    usual = {
        at: plain.get(each, each)
        for at, each in meant.items()
        if each != "league_name" and OUTRANKED.get(each, set()).isdisjoint(has)
    }
    return _settled(sheet, usual, chosen, {"", *REPEATABLE, *(OF_A_SEAT if is_a_match else ())})


def _name_roles(sheet: Sheet) -> Roles:
    """“First” may count wins, and “Ada” beside “Ada Quill” is no other half."""
    roles = headings.name_roles(sheet.header)
    if not (halves := [at for at, role in roles.items() if role in ("first_name", "last_name")]):
        return roles
    pairs = [sorted((row.at(at).split() for at in halves), key=len) for row in sheet.rows[:SAMPLE]]
    repeats = sum({*short} < {*long} for short, long in pairs if short)
    has_numbers = any(sheet.fits(at, re.compile(r"\d").search) for at in halves)
    return dict.fromkeys(halves, "") if has_numbers or repeats * 2 > len(pairs) else roles


def _people(sheet: Sheet, meant: Roles, given: set[str]) -> Roles:
    """The columns that the headings give for the players: by name, or else by place."""
    words, has = [*map(keyword, sheet.header.cells)], {*meant.values(), *given}
    names, several = _name_roles(sheet), headings.numbered(sheet.header, "name")
    if given & {"first_name", "player_score"} or sheet.choices.names:
        return {}
    if {"league_name", "player_id"} <= has:  # An export's `name` was once the account's.
        return dict.fromkeys(_having(meant, "league_name"), "name")
    if several[1:] and "name" not in words:
        names = dict.fromkeys(several, "name")
    places = {at: PLACES[ORDINALS[word] - 1] for at, word in enumerate(words) if word in ORDINALS}
    is_placed = has & {"place", "result", "score", "points"} and names.keys() - places.keys()
    if not given & {*PLACES} and (len({*places.values()}) < 2 or is_placed or "name" in given):
        return names
    # “Runner up” beside “Loser”, or “Last” beside “Second”, does not say which place it is.
    unsure = [at for at, role in places.items() if _having(places, role)[1:]]
    return places | dict.fromkeys([*unsure, *_having(dict(enumerate(words)), "last")], "")


def _seats(sheet: Sheet, roles: Roles) -> list[SeatColumns]:
    # “Score 2” may stand before “Score 1”.
    numbers = {at: re.sub(r"\D", "", sheet.header.at(at)).zfill(3) for at in roles}
    roles = {at: roles[at] for at in sorted(roles, key=numbers.__getitem__)}
    named = [SeatColumns(name, {}) for name in _name_columns(roles)]
    placed = [SeatColumns((at,), {}, PLACES.index(r) + 1) for at, r in roles.items() if r in PLACES]
    scored = _having(roles, "player_score")
    if sum(map(bool, (placed, scored, named))) > 1:
        raise ask(sheet, "Give the players in one way: by name, by place, or a column each.", [])
    places = {seat.place for seat in placed}
    if placed and places != set(range(1, max(len(places), 2) + 1)):
        raise ask(sheet, "Give a column to each place, from the first on.", [])
    if MOST_COLUMNS - 1 in scored:
        raise BadSheet(f"Only {MOST_COLUMNS} columns are read, so players could be missed.")
    if scored:
        return [SeatColumns((at,), {"score": at}, in_heading=True) for at in scored]
    seats = placed or named or [SeatColumns((), {}) for _ in _having(roles, "reference")]
    for role in OF_A_SEAT if seats else ():
        if (columns := _having(roles, role)) and len(columns) != len(seats):
            raise ask(sheet, f"Each player in a row needs one column for the {role}.", columns)
        for seat, at in zip(seats, columns, strict=False):
            seat.at[role] = at
    return sorted(seats, key=lambda seat: seat.place or 0)


def _layout(sheet: Sheet, roles: Roles, seats: list[SeatColumns], unknown: list[int]) -> Layout:
    for role in sorted({*roles.values()} - REPEATABLE - seats[0].at.keys()):
        if len(columns := _having(roles, role)) > 1:
            raise ask(sheet, f"More than one column could be the {role}.", columns)
    ignored = [at for at in range(sheet.width) if roles.get(at, "ignore") == "ignore"]
    if unread := some_of(called(sheet, at) for at in ignored if sheet.sample(at)):
        sheet.notes.append(f"Columns that are not imported: {unread}.")
    at = {role: column for column, role in roles.items()}
    at |= {"date": at["played_at_utc"]} if "played_at_utc" in at else {}
    return Layout(roles, at, seats, unknown)


def _chosen(sheet: Sheet) -> Roles:
    """Each column is named by its letter, or else by its heading."""
    parts = sheet.choices.names.split("+", 2) if sheet.choices.names else []
    halves = [[], ["name"], ["first_name", "last_name"], [*NAME_PARTS]][len(parts)]
    columns, chosen = range(sheet.width), Roles()
    for column, role in [*zip(parts, halves, strict=True), *sheet.choices.columns.items()]:
        headed = [at for at in columns if keyword(sheet.header.at(at)) == keyword(column) != ""]
        found = [at for at in columns if _letter(at) == column.strip().upper()] or headed
        if not found:
            there = some_of(called(sheet, at) for at in columns)
            raise BadSheet(f"There is no column {quoted(column)}. There is {there}.")
        chosen |= dict.fromkeys(found, role)
    return chosen


def _settled(sheet: Sheet, usual: Roles, chosen: Roles, repeatable: Container[str]) -> Roles:
    """A heading gives up its role to a column that was chosen for it."""
    kept = {at: r for at, r in usual.items() if r in repeatable or r not in chosen.values()}
    roles = dict(sorted((kept | chosen).items()))
    for at in range(sheet.width):
        heading, cells = shown(sheet.header.at(at)), [*map(shown, sheet.sample(at)[:3])]
        sheet.columns.append(Column(_letter(at), heading, cells, roles.get(at, "ignore"), False))
    if unsure := _having(roles, ""):
        why = f"The heading could mean several things: {some_of(called(sheet, n) for n in unsure)}."
        is_a_mark = sheet.fits(unsure[0], lambda cell: keyword(cell) in WON | LOST)
        raise ask(sheet, why, unsure, "won" if is_a_mark else "")
    return roles


def _name_columns(roles: Roles) -> list[tuple[int, ...]]:
    parts = tuple(at for part in NAME_PARTS for at in _having(roles, part))
    return [(at,) for at in _having(roles, "name")] + ([parts] if parts else [])


def _having(roles: Roles, role: str) -> list[int]:
    return [at for at, each in roles.items() if each == role]


def _letter(column: int) -> str:
    """As a spreadsheet shows it: A to Z, then AA."""
    return (_letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
