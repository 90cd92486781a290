"""Dates and times as people and programs write them. A file's dates are all in one order."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone
from functools import cache, lru_cache
from typing import NamedTuple

from games.imports.cells import BadCell, quoted, text_in
from games.imports.sheets import Row, Sheet
from players.core.pauses import with_pauses
from players.names import search_key

ORDERS = {"dmy": "Day, month, year", "mdy": "Month, day, year", "ymd": "Year, month, day"}
#: A date that has lost its format shows as the days since one of these, and does not say which.
EPOCHS = {"1900": date(1899, 12, 30), "1904": date(1904, 1, 1)}
READINGS = ORDERS | {"1900": "Days since 1900, as usual", "1904": "Days since 1904, as on old Macs"}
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
SERIAL = re.compile(r"([2-6]\d{4})(?:[.,](\d+))?")


class When(NamedTuple):
    day: date
    #: By the league's clock, unless it has a zone of its own.
    time: time | None


class Written(NamedTuple):
    #: The day that each reading gives. A form that has only one reading has it under "".
    days: dict[str, date]
    at: time | None


class Dates:
    def __init__(self, sheet: Sheet, rows: Iterable[Row], column: int) -> None:
        self._written, self.when = cache(_written), cache(self._when)
        first_lines: dict[str, int] = {}
        for row in rows:
            first_lines.setdefault(row.at(column), row.line)
        open_cells = {}
        for cell, line in with_pauses(first_lines.items()):
            with suppress(BadCell):
                if "" not in (days := self._written(cell).days):
                    open_cells[line, cell] = days
        self.reading = _reading(sheet, open_cells) if open_cells else ""

    def _when(self, date_cell: str, time_cell: str) -> When:
        days, at = self._written(date_cell)
        if not (day := days.get("") or days.get(self.reading)):
            how = READINGS[self.reading].lower()
            raise BadCell(f"{quoted(date_cell)} cannot be read like the other dates, as {how}.")
        # A spreadsheet writes a bare date as its midnight.
        return When(day, _time_in(time_cell) or (None if at == time() else at))


def spelled(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def is_a_date(cell: str) -> bool:
    with suppress(BadCell):
        return bool(_written(cell))
    return False


def _reading(sheet: Sheet, cells: dict[tuple[int, str], dict[str, date]]) -> str:
    """The one that fits the most cells. If two fit as many and give other days, it asks."""
    fits = {each: sum(each in days for days in cells.values()) for each in READINGS}
    fitting = [each for each in READINGS if fits[each] == max(fits.values())]
    for (line, cell), days in cells.items():
        read = {each: spelled(days[each]) for each in fitting if each in days}
        if len(set(read.values())) > 1 and not sheet.choices.dates:
            answers = {each: f"{READINGS[each]}: {day}" for each, day in read.items()}
            either = " or ".join(dict.fromkeys(read.values()))
            why = f"Line {line}: {quoted(cell)} could be {either}, and no other date shows which."
            return sheet.answer("dates", answers, why, [line])
    reading = sheet.answer("dates", READINGS, only=fitting[0])
    sheet.notes.append(f"Dates are read as {READINGS[reading].lower()}.")
    return reading


def _time_in(cell: str) -> time | None:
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
    if not (shown := text_in(cell, "date")):
        raise BadCell("the date is missing. Fill it in.")
    text = search_key(shown.replace("'", " ")).strip()
    if serial := SERIAL.fullmatch(text):
        days = {name: start + timedelta(int(serial[1])) for name, start in EPOCHS.items()}
        return Written(days, _time_of_day(serial[2] or "0"))
    with suppress(ValueError):
        at = None
        if clock := CLOCK.search(text) or CLOCK.search(text := BARE_CLOCK.sub(r"\1\2:\3", text)):
            text, at = f"{text[: clock.start()]} {text[clock.end() :]}", _time(clock)
        if days := _days(text):
            return Written(days, at)
    raise BadCell(
        f"{quoted(shown)} is not a date with a day, a month and a year. Write it like "
        "31 March 2024, 2024-03-31 20:30, or with a zone 2024-03-31 20:30 +01:00."
    )


@lru_cache(maxsize=256)
def _days(text: str) -> dict[str, date]:
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)(\.0)?(?!\d)", r"\1 \2 \3", text)
    parts = re.findall(r"\d+|[^\W\d_]+", unicodedata.normalize("NFC", text))
    parts = [part for part in parts if not FILLER.fullmatch(part)]
    days = {}
    for order in ORDERS:
        d, m, y = (dict(zip(order, parts, strict=True))[each] for each in "dmy")
        with suppress(ValueError):
            form = "%d %m %Y" if len(y) > 2 else "%d %m %y"
            days[order] = datetime.strptime(f"{d} {_month(m)} {y}", form).date()  # noqa: DTZ007
    is_plain = len(days) == 1 and (len(parts[0]) == 4 or any(map(str.isalpha, parts)))
    return {"": days.popitem()[1]} if is_plain else days


def _month(word: str) -> str:
    """The number of the one month whose name starts so, or else the word itself."""
    found = [at for at, names in enumerate(MONTHS, 1) if f" {word}" in f" {names}"]
    return str(found[0]) if len(found) == 1 and len(word) > 2 else word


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
