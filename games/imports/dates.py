"""Dates and times as people and programs write them. A file's dates are all in one order."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, time, timedelta, timezone
from functools import cache
from typing import NamedTuple

from django.utils.timezone import now

from games.imports.cells import BadCell, quoted, text_in
from games.imports.sheets import Row, Sheet
from players.core.pauses import with_pauses
from players.names import search_key

ORDERS = {"dmy": "Day, month, year", "mdy": "Month, day, year", "ymd": "Year, month, day"}
#: In English, German, French, Spanish, Italian, Dutch and Portuguese.
MONTHS = (
    "january januar janvier enero gennaio januari janeiro",
    "february februar fevrier febrero febbraio februari fevereiro",
    "march marz maerz mrz mars marzo maart mrt marco",
    "april avril abril aprile",
    "may mai mayo maggio mei maio",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
)
#: Weekdays, and the words between the parts of a date.
FILLER = re.compile(
    r"(mon|tue|wed|thu|fri|sat|sun|die|mit|don|fre|sam|son|lun|mer|jeu|ven|dim|mie|jue|vie|sab|dom)"
    r"[a-z]*|mardi|martes|mo|di|mi|do|fr|sa|so|st|nd|rd|th|er|of|the|at|de|um|uhr|t|[年月日년월일]"
)
#: Hours ahead of UTC. CST, BST and IST are left out, since each names several zones.
ZONES = {"z": 0, "utc": 0, "gmt": 0, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "edt": -4}
ZONES |= {"est": -5, "cdt": -5, "mdt": -6, "mst": -7, "pdt": -7, "pst": -8}
CLOCK = re.compile(
    r"(?<![\d:+])(?P<hour>\d\d?)"
    r"(?:[:h](?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?|(?= ?[ap]\.?m\b))"
    r" ?(?:(?P<half>[ap])\.?m\b\.?)?"
    rf" ?(?P<zone>(?:{'|'.join(ZONES)})\b)?"
    r" ?(?:(?P<sign>[+-])(?P<hours>1[0-4]|0?\d):?(?P<minutes>[0-5]\d)?(?= \(.*\)$|$)(?: \(.*)?)?"
)
#: 1945 or 19.45, after a whole date.
BARE_CLOCK = re.compile(r"^(\d+\W+\w+\W+\d+,?[ t]|\d{8}[ t])(\d\d?)\.?(\d\d)(?=$| ?[a-z])")
#: A date that has lost its format shows as the days since this one.
SERIAL, FIRST_SERIAL = re.compile(r"([2-6]\d{4})(?:[.,](\d+))?"), date(1899, 12, 30)


class When(NamedTuple):
    day: date
    #: By the league's clock, unless it has a zone of its own.
    time: time | None


class Written(NamedTuple):
    #: The day that each order gives which the cell's form allows, or None if there is no such day.
    days: dict[str, date | None]
    at: time | None


class Dates:
    def __init__(self, sheet: Sheet, rows: Iterable[Row], column: int) -> None:
        self.sheet = sheet
        self._written, self.when = cache(self._read), cache(self._when)
        first_lines: dict[str, int] = {}
        for row in rows:
            first_lines.setdefault(row.at(column), row.line)
        #: The cells whose form leaves the order open.
        open_cells = {}
        for cell, line in with_pauses(first_lines.items()):
            with suppress(BadCell):
                if len(days := self._written(cell).days) > 1:
                    open_cells[line, cell] = days
        self.order = self._order(open_cells) if open_cells else ""

    def _order(self, cells: dict[tuple[int, str], dict[str, date | None]]) -> str:
        misfits = {order: sum(not days.get(order) for days in cells.values()) for order in ORDERS}
        fitting = [order for order in ORDERS if misfits[order] == min(misfits.values())]
        for (line, cell), days in cells.items():
            read = {order: spelled(day) for order in fitting if (day := days.get(order))}
            if len(set(read.values())) > 1 and not self.sheet.choices.dates:
                answers = {order: f"{ORDERS[order]}: {day}" for order, day in read.items()}
                why = (
                    f"Line {line}: {quoted(cell)} could be "
                    f"{' or '.join(dict.fromkeys(read.values()))}, and no other date shows which."
                )
                return self.sheet.answer("dates", answers, why, [line])
        order = self.sheet.answer("dates", ORDERS, only=fitting[0])
        self.sheet.notes.append(f"Dates are read as {ORDERS[order].lower()}.")
        return order

    def _when(self, date_cell: str, time_cell: str) -> When:
        days, at = self._written(date_cell)
        if not (day := days.get(self.order) if len(days) > 1 else next(iter(days.values()))):
            how = f", read like the rest as {ORDERS[self.order].lower()}" if len(days) > 1 else ""
            raise BadCell(f"there is no such date as {quoted(date_cell)}{how}.")
        # A spreadsheet writes a bare date as its midnight.
        return When(day, time_in(time_cell) or (None if at == time() else at))

    def _read(self, cell: str) -> Written:
        if not (text := text_in(cell, "date")):
            raise BadCell("the date is missing. Fill it in.")
        if self.sheet.from_1904 and SERIAL.fullmatch(text):
            raise BadCell(
                f"{quoted(text)} has lost its format, in a workbook that counts its days from "
                "1904. Format the column as dates, and check the years."
            )
        try:
            return _written(text)
        except ValueError:
            raise BadCell(
                f"{quoted(text)} is not a date with a day, a month and a year. Write it like "
                "31 March 2024, 2024-03-31 20:30, or with a zone 2024-03-31 20:30 +01:00."
            ) from None


def spelled(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def is_a_date(cell: str) -> bool:
    """In some order. A bare number is not taken for one."""
    with suppress(ValueError):
        return not SERIAL.fullmatch(cell.strip()) and any(_written(cell[:100]).days.values())
    return False


def time_in(cell: str) -> time | None:
    """As a number, 20.30 is saved as 20.3, and a time that has lost its format as 0.854."""
    if not (shown := text_in(cell, "time")).strip("-"):
        return None
    if fraction := re.fullmatch(r"0[.,](\d{3,})", shown):
        return _time_of_day(fraction[1])
    text = shown.lower()
    if number := re.fullmatch(
        r"(?!0[.,])(\d\d?)(?:[.,](\d\d?)|(\d\d))?( ?(?:[ap]\.?m\.?|h|uhr|))", text
    ):
        text = f"{number[1]}:{(number[2] or number[3] or '').ljust(2, '0')}{number[4]}"
    with suppress(ValueError):
        # 10:00-11:30 is more likely a span of time than a time in a zone.
        if (clock := CLOCK.search(text)) and (clock["zone"] or clock["sign"] != "-"):
            return _time(clock)
    raise BadCell(f"{quoted(shown)} is not a time. Write it like 20:30, or leave it empty.")


def _written(cell: str) -> Written:
    text = search_key(unicodedata.normalize("NFKC", cell.replace("'", " "))).strip()
    if serial := SERIAL.fullmatch(text):
        day = FIRST_SERIAL + timedelta(days=int(serial[1]))
        return Written({"ymd": day}, _time_of_day(serial[2] or "0"))
    at = None
    if clock := CLOCK.search(text) or CLOCK.search(text := BARE_CLOCK.sub(r"\1\2:\3", text)):
        text, at = f"{text[: clock.start()]} {text[clock.end() :]}", _time(clock)
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)(\.0)?(?!\d)", r"\1 \2 \3", text)
    parts = re.findall(r"\d+|[^\W\d_]+", unicodedata.normalize("NFC", text))
    parts = [part for part in parts if not FILLER.fullmatch(part)]
    days = {}
    for order in ORDERS:
        d, m, y = (dict(zip(order, parts, strict=True))[each] for each in "dmy")
        if re.fullmatch(r"\d\d? (\d\d?|\D+) (\d\d|[^0\D]\d{3})", f"{d} {m} {y}"):
            days[order] = _day(int(y), int(m) if m.isdecimal() else _month(m), int(d))
    if not days:
        raise ValueError
    return Written(days, at)


def _day(year: int, month: int, day: int) -> date | None:
    if year < 100:
        year += 2000 if 2000 + year <= now().year + 10 else 1900
    with suppress(ValueError):
        return date(year, month, day)
    return None


def _month(word: str) -> int:
    [month] = {
        number
        for number, names in enumerate(MONTHS, 1)
        if len(word) > 2 and any(name.startswith(word) for name in names.split())
    }
    return month


def _time_of_day(decimals: str) -> time:
    return time(*divmod(min(round(float(f"0.{decimals}") * 1440), 1439), 60))


def _time(clock: re.Match[str]) -> time:
    hour, minute, second, hours, minutes = (
        int(clock[part] or 0) for part in ("hour", "minute", "second", "hours", "minutes")
    )
    if clock["half"] and hour <= 12:
        hour = hour % 12 + 12 * (clock["half"] == "p")
    if not (clock["zone"] or clock["sign"]):
        return time(hour, minute, second)
    ahead = timedelta(hours=hours, minutes=minutes) * (-1 if clock["sign"] == "-" else 1)
    zone = timezone(ahead + timedelta(hours=ZONES.get(clock["zone"], 0)))
    return time(hour, minute, second, tzinfo=zone)
