"""Sharing out the opening seat, which is a handicap."""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence

from numpy.random import Generator

from games.tournaments.pairings.brief import Seating
from players.core.pauses import with_pauses

#: How many tables of later rounds are looked at.
MOST_AHEAD = 600


def with_openers(rounds: Sequence[Seating], past: Sequence[Seating], rng: Generator) -> Seating:
    """The first of `rounds` in seat order, so that openings are as even as can be over them all."""
    first = rounds[0]
    tables = [rng.permutation(table).tolist() for table in first.tables]
    tables += [list(table) for later in rounds[1:] for table in later.tables][:MOST_AHEAD]
    opened = Counter(table[0] for each in past for table in each.tables)
    so_far = opened.copy()
    opens: dict[int, list[int]] = defaultdict(list)
    for number in with_pauses(range(len(tables))):
        # Of equals, whoever has opened least so far opens sooner.
        tables[number].sort(key=so_far.__getitem__)
        _give_an_opener(number, tables, opened, opens)
    opener = {number: person for person, numbers in opens.items() for number in numbers}
    seated = (
        [opener[number], *rng.permutation([p for p in table if p != opener[number]]).tolist()]
        for number, table in enumerate(tables[: len(first.tables)])
    )
    return Seating.of(seated, first.byes)


def _give_an_opener(
    number: int, tables: list[list[int]], opened: Counter[int], opens: dict[int, list[int]]
) -> None:
    """The opening goes to whoever has had fewest, among all to whom one can be passed along.

    Someone at this table may take it and hand a table of theirs to another, and so on.
    """
    takes: dict[int, tuple[int, int | None]] = dict.fromkeys(tables[number], (number, None))
    queue = deque(takes)
    while queue:
        giver = queue.popleft()
        for theirs in opens[giver]:
            for person in tables[theirs]:
                if person not in takes:
                    takes[person] = theirs, giver
                    queue.append(person)
    fewest = min(takes, key=opened.__getitem__)
    opened[fewest] += 1
    taker: int | None = fewest
    while taker is not None:
        table, before = takes[taker]
        opens[taker].append(table)
        if before is not None:
            opens[before].remove(table)
        taker = before
