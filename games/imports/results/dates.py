"""The dates of one file. They are all in one order, and if they do not show which, it is asked."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date, time

from django.utils import timezone

from games.imports.results.date_cells import Written, written_date, written_time
from games.imports.results.tables import When
from games.imports.sheets.cells import tidied
from games.imports.sheets.sheet import BadCell, BadSheet, Question, Row, quoted
from players.core.pauses import with_pauses

ORDERS = {"dmy": "Day, month, year", "mdy": "Month, day, year", "ymd": "Year, month, day"}


class Dates:
    def __init__(self, rows: Iterable[Row], column: int, order: str) -> None:
        if order and order not in ORDERS:
            raise BadSheet("Say how dates are written.", asks=Question("dates", ORDERS))
        self._written: dict[str, Written] = {}
        #: Each date whose order is open, with the first line that has it.
        self._open: dict[Written, Row] = {}
        for row in with_pauses(rows):
            with suppress(BadCell):
                if not (written := self._read(row.at(column))).is_plain:
                    self._open.setdefault(written, Row(row.line, [row.at(column)]))
        self.order = order or self._order_shown()

    @property
    def questions(self) -> list[Question]:
        return [Question("dates", ORDERS, self.order)] if self._open else []

    def when(self, date_cell: str, time_cell: str) -> When:
        written = self._read(date_cell)
        if not (day := _day(written, self.order)):
            how = (
                "" if written.is_plain else f", read like the rest as {ORDERS[self.order].lower()}"
            )
            raise BadCell(f"there is no such date as {quoted(tidied(date_cell))}{how}.")
        at = written_time(time_cell) if time_cell else None
        # A spreadsheet writes a bare date as its midnight.
        return When(day, at or (None if written.time == time() else written.time))

    def _read(self, cell: str) -> Written:
        key = getattr(cell, "iso", cell)
        if key not in self._written:
            self._written[key] = written_date(cell)
        return self._written[key]

    def _order_shown(self) -> str:
        orders = ["dmy", "mdy"]
        firsts, lasts = ({each.numbers[at] for each in self._open} for at in (0, 2))
        # 24-03-05 beside 24-03-12: the year is the number that changes least.
        if len(firsts) < len(lasts) and max(lasts) <= 31:
            orders.append("ymd")
        read = {order: [_day(each, order) for each in self._open] for order in orders}
        fewest = min(days.count(None) for days in read.values())
        first, *others = fitting = [order for order in orders if read[order].count(None) == fewest]
        for at, row in enumerate(self._open.values()):
            days = {order: day for order in fitting if (day := read[order][at])}
            if others and len(set(days.values())) > 1:
                spelled = {order: f"{day.day} {day:%B %Y}" for order, day in days.items()}
                answers = {order: f"{ORDERS[order]}: {day}" for order, day in spelled.items()}
                raise BadSheet(
                    f"Line {row.line}: {quoted(tidied(row.cells[0]))} could be "
                    f"{' or '.join(spelled.values())}, and no other date shows which.",
                    asks=Question("dates", answers),
                )
        return first


def _day(written: Written, order: str) -> date | None:
    parts = dict(zip("ymd" if written.is_plain else order, written.numbers, strict=True))
    year = parts["y"]
    if year < 100:
        year += 2000 if 2000 + year <= timezone.now().year + 10 else 1900
    try:
        return date(year, parts["m"], parts["d"])
    except ValueError:
        return None
