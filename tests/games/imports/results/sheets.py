"""Reading and importing results that are given as text."""

import pytest

from games.imports.results import import_results
from games.imports.sheets import BadSheet
from games.imports.tables import LIMITS, read_tables
from games.leagues.access import OPERATOR
from tests.games.imports.files import sheet_of

SEATS, MATCHES = "date,table,name,place\n", "date,first,second,third\n"


def read(data, members=(), **choices):
    return read_tables(sheet_of(data, LIMITS, **choices), members)


def notes(data, **choices):
    read_tables(sheet := sheet_of(data, LIMITS, **choices))
    return " ".join(sheet.notes)


def tables(data, **choices):
    """Each as “2024-03-06 1 Ada 2 Bo”."""
    return [
        " ".join([str(table.when.day), *(f"{p.place} {p.person.name}" for p in table.placings)])
        for table in read(data, **choices)
    ]


def imported(club, data, by=OPERATOR, on_progress=lambda done, of: None, **choices):
    return import_results(club.league, sheet_of(data, LIMITS, **choices), by, "a.csv", on_progress)


def refusal(deed, *arguments, **choices):
    with pytest.raises(BadSheet) as bad:
        deed(*arguments, **choices)
    return bad.value


def played(*results, day="2024-03-06"):
    """played("Ada,Bo") is a file in which Ada beats Bo."""
    return MATCHES + "".join(f"{day},{result}\n" for result in results)
