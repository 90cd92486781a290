"""A date or a time as people write it. Which number is the month is left to `dates`."""

import re
import unicodedata
from datetime import date, time, timedelta
from typing import NamedTuple

from games.imports.sheets.cells import text_in
from games.imports.sheets.sheet import BadCell, DateCell, quoted
from players.names import search_key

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
WEEKDAY = (
    r"(mon|tue|wed|thu|fri|sat|sun|die|mit|don|fre|sam|son|lun|mer|jeu|ven|dim|mie|jue|vie|sab|dom)"
    r"[a-z]*|mardi|martes|mo|di|mi|do|fr|sa|so"
)
FILLER = re.compile(f"{WEEKDAY}|st|nd|rd|th|er|of|the|at|de|um|uhr|t|[年月日년월일]")
CLOCK = re.compile(
    r"(?<![\d:+])(?P<hour>\d\d?)"
    r"(?:[:h](?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?|(?= ?[ap]\.?m\b))"
    r" ?(?:(?P<half>[ap])\.?m\b\.?)? ?(?P<zone>z\b|utc|gmt|[+-]\d\d(?::?\d\d)?$)?"
)
PART = re.compile(r"\d\d?|[^0]\d{3}")
#: A date that has lost its format shows as the days since this one.
SERIAL, FIRST_SERIAL = re.compile(r"([2-6]\d{4})(?:[.,](\d+))?"), date(1899, 12, 30)


class Written(NamedTuple):
    #: Year, month and day if `is_plain`; else as they stand.
    numbers: tuple[int, ...]
    is_plain: bool
    time: time | None


def written_date(cell: str) -> Written:
    shown = cell.iso if isinstance(cell, DateCell) else text_in(cell, "date")
    if not shown:
        raise BadCell("the date is missing. Fill it in.")
    try:
        return _written(search_key(unicodedata.normalize("NFKC", shown.replace("'", " "))))
    except ValueError:
        raise BadCell(
            f"{quoted(shown)} is not a date with a day, a month and a year. "
            "Write it like 2024-03-31, or 31 March 2024."
        ) from None


def written_time(cell: str) -> time | None:
    shown = cell.iso if isinstance(cell, DateCell) else text_in(cell, "time")
    if not shown:
        return None
    text = re.sub(r"^(\d\d?)\.(\d\d)\b", r"\1:\2", shown.lower())
    try:
        if clock := CLOCK.search(text):
            return _time(clock)
    except ValueError:
        pass
    raise BadCell(f"{quoted(shown)} is not a time. Write it like 20:30, or leave it empty.")


def _written(text: str) -> Written:
    if serial := SERIAL.fullmatch(text):
        minutes = min(round(float(f"0.{serial[2] or 0}") * 1440), 1439)
        day = FIRST_SERIAL + timedelta(days=int(serial[1]))
        return Written(day.timetuple()[:3], True, time(*divmod(minutes, 60)) if minutes else None)
    at = None
    if clock := CLOCK.search(text):
        text, at = f"{text[: clock.start()]} {text[clock.end() :]}", _time(clock)
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)(\.0)?\b", r"\1 \2 \3", text)
    numbers = re.findall(r"\d+", text)
    words = re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", text))
    months = [_month(word) for word in words if not FILLER.fullmatch(word)]
    if len(numbers) + len(months) != 3 or len(months) > 1 or not all(map(PART.fullmatch, numbers)):
        raise ValueError
    year_first = len(numbers[0]) == 4
    if months:
        year, day_of_month = map(int, numbers if year_first else numbers[::-1])
        return Written((year, months[0], day_of_month), True, at)
    if not year_first and len(numbers[2]) == 1:
        raise ValueError
    return Written(tuple(map(int, numbers)), year_first, at)


def _month(word: str) -> int:
    [month] = {
        number
        for number, names in enumerate(MONTHS, 1)
        if len(word) > 2 and any(name.startswith(word) for name in names.split())
    }
    return month


def _time(clock: re.Match[str]) -> time:
    hour, minute, second = (int(clock[part] or 0) for part in ("hour", "minute", "second"))
    if clock["half"] and hour <= 12:
        hour = hour % 12 + 12 * (clock["half"] == "p")
    zone = clock["zone"] or ""
    return time.fromisoformat(f"{hour:02}:{minute:02}:{second:02}{'Z' if zone.isalpha() else zone}")
