"""Reading and importing results that are given as text."""

import pytest

from games.imports.results.importing import import_results
from games.imports.results.people import People
from games.imports.results.reading import read_results
from games.imports.sheets.sheet import BadSheet, Choices
from games.leagues.access import OPERATOR

SEATS, MATCHES = "date,table,name,place\n", "date,first,second,third\n"


def read(data, members=(), **choices):
    data = data.encode() if isinstance(data, str) else data
    return read_results(data, Choices(**choices), members)


def tables(data, **choices):
    """Each as “2024-03-06 1 Ada 2 Bo”."""
    return [
        " ".join([str(table.when.day), *(f"{p.place} {p.person.name}" for p in table.placings)])
        for table in read(data, **choices).tables
    ]


def imported(club, data, by=OPERATOR, **options):
    return import_results(club.league, read(data, People(club.league)), by, "a.csv", **options)


def refusal(deed, *arguments, **choices):
    with pytest.raises(BadSheet) as bad:
        deed(*arguments, **choices)
    return bad.value


def played(*results, day="2024-03-06"):
    """played("Ada,Bo") is a file in which Ada beats Bo."""
    return MATCHES + "".join(f"{day},{result}\n" for result in results)
