"""When each imported match counts as played."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

from django.utils import timezone

from games.imports.results.tables import Table, When
from games.matches.paper_results import CLOCK_SLACK, EARLIEST
from games.models import League

NOON = time(12)
#: An export is by its own league's clock, which may be this far ahead of another's.
FURTHEST_AHEAD = timedelta(hours=26)


def by_the_leagues_clock(league: League, when: When) -> When:
    if when.time is None or when.time.tzinfo is None:
        return when
    moment = datetime.combine(when.day, when.time).astimezone(league.zone)
    return When(moment.date(), moment.time())


def timing_fault(league: League, table: Table) -> str | None:
    day, at = table.when
    if day <= EARLIEST.date() + timedelta(days=1):
        return f"{day} is too long ago. Give a date after {EARLIEST.year}."
    moment = datetime.combine(day, at or time(), (at and at.tzinfo) or league.zone)
    if moment - timezone.now() > (FURTHEST_AHEAD if table.source_id else CLOCK_SLACK):
        shown = f"{day.day} {day:%B %Y}" + (f" at {at:%H:%M}" if at else "")
        return f"{shown} is in the future. Check the date, or delete the result."
    return None


def times_of_play(league: League, new: list[Table], earlier: list[Table]) -> Iterator[datetime]:
    """With no time given, a day's tables follow one another from noon, in the file's order."""
    now, tables_on = timezone.now(), Counter[date]()
    seconds = {}
    for table in sorted([*earlier, *new], key=lambda table: table.line):
        seconds[table.line] = tables_on[table.when.day]
        tables_on[table.when.day] += 1
    for table in new:
        day, at = table.when
        moment = datetime.combine(day, at or NOON, league.zone)
        yield min(moment if at else moment + timedelta(seconds=seconds[table.line]), now)
