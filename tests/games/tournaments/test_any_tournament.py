"""Whole tournaments of every size and format, with the real draws and scoring but no database."""

from collections import Counter
from random import Random
from uuid import uuid4

import pytest
from django.utils import timezone
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.models import Entrant, Table, Tournament, TournamentRound
from games.tournaments.changes import status_of
from games.tournaments.draw import why_no_draw
from games.tournaments.pairings import draw
from games.tournaments.pairings.brief import Brief, Seating
from games.tournaments.progress import Progress, Score, Sitting, Stage, still_in
from games.tournaments.standings import by_points, standings, winners

pytestmark = pytest.mark.usefixtures("short_searches")


class Evening:
    def __init__(self, people, rng, **fields):
        self.tournament, self.rng = Tournament(**fields), rng
        self.entrants, self.stages, self.scores, self.past, self.plan = [], [], {}, (), ()
        self.arrive(people)

    @property
    def progress(self):
        progress = Progress(self.tournament, self.stages, self.entrants)
        progress.scores = self.scores
        return progress

    def arrive(self, people):
        first = len(self.entrants) + 1
        self.entrants += [Entrant(id=id, player_id=uuid4()) for id in range(first, first + people)]

    def come_and_go(self):
        if not self.progress.knockout:
            self.arrive(self.rng.choice([0, 0, 1, 3]))
            self.rng.choice(self.entrants).status = "active"
        left = still_in(self.progress)
        for id in self.rng.sample(left, min(self.rng.choice([0, 0, 1, 2]), len(left) - 1)):
            self.entrants[id - 1].status = "withdrawn"

    def brief(self):
        progress, tournament = self.progress, self.tournament
        left, size = still_in(progress), tournament.table_size
        table = {r.entrant: (r.points, r.rank) for r in by_points(progress, progress.started)}
        if progress.next_is_knockout:
            seeds = progress.seeding or sorted(left, key=lambda e: table[e][1])[: tournament.cut]
            left = left if progress.knockout else seeds
            return Brief("knockout", tuple(left), size, self.past, seeding=tuple(seeds))
        to_come = tournament.rounds - len(self.past)
        return Brief(
            tournament.format, tuple(left), size, self.past, {}, table, (), to_come, self.plan
        )

    def play(self, brief, drawn):
        self.past, self.plan = (*self.past, drawn.seating), drawn.plan
        stored = TournamentRound(
            number=len(self.past),
            knockout=brief.format == "knockout",
            bye_ids=list(drawn.seating.byes),
            seeding=list(brief.seeding),
            started_at=timezone.now(),
        )
        tables = [Table(entrant_ids=list(each)) for each in drawn.seating.tables]
        self.stages.append(Stage(stored, [Sitting(each, uuid4(), "finished") for each in tables]))
        for table in tables:
            self.scores[table.id] = self.result(table.entrant_ids)

    def result(self, seated):
        """One winner, shared places behind, some totals, and now and then someone left out."""
        placed = self.rng.sample(seated, max(2, len(seated) - (self.rng.random() < 0.1)))
        levels = [0, *(self.rng.randint(1, 2) for _ in placed[1:])]
        return {
            entrant: Score(1 + sum(each < level for each in levels), *self.rng.choice(TOTALS))
            for entrant, level in zip(placed, levels, strict=True)
        }


TOTALS = [(0, 0), (5, 1), (10, 2), (7, 1)]


def check_seating(brief: Brief, seating: Seating):
    sizes, people = [len(table) for table in seating.tables], len(brief.entrants)
    assert sorted(each for group in seating.groups for each in group) == sorted(brief.entrants)
    assert 2 <= min(sizes) <= max(sizes) <= min(min(sizes) + 1, brief.table_size)
    if brief.table_size == 2 and brief.seeding == brief.entrants:
        assert seating.byes == brief.entrants[: len(seating.byes)]
        assert len(seating.groups).bit_count() == 1
        return
    assert len(seating.groups) == -(-people // brief.table_size)
    assert len(seating.byes) == (brief.table_size == 2 and people % 2)
    had = Counter(each for past in brief.past for each in past.byes)
    assert all(had[bye] == min(had[each] for each in brief.entrants) for bye in seating.byes)


@pytest.mark.parametrize("table_size", range(2, 9))
@pytest.mark.parametrize("format", ["mixer", "swiss", "knockout"])
@settings(max_examples=6, derandomize=True, deadline=None, database=None)
@given(people=st.integers(2, 24) | st.integers(2, 200), seed=st.integers(0, 2**32))
@example(people=200, seed=1)
@example(people=5, seed=2)
def test_everyone_has_one_place_in_every_round_and_a_knockout_has_one_winner(
    format, table_size, people, seed
):
    rng = Random(seed)
    shape = {"rounds": rng.randint(1, 3 if people > 24 else 7), "cut": rng.choice([None, 2, 5, 12])}
    evening = Evening(
        people,
        rng,
        format=format,
        table_size=table_size,
        advance=rng.randint(1, table_size // 2),
        **{} if format == "knockout" else shape,
    )
    while status_of(evening.progress) != "finished":
        assert len(evening.stages) < 20
        assert why_no_draw(evening.progress) is None
        brief = evening.brief()
        drawn = draw(brief, rng.getrandbits(63))
        check_seating(brief, drawn.seating)
        evening.play(brief, drawn)
        if status_of(evening.progress) != "finished":
            evening.come_and_go()

    progress = evening.progress
    rows = standings(progress)
    assert len({row.entrant for row in rows}) == len(rows) >= people
    assert [row.rank for row in rows] == sorted(row.rank for row in rows)
    if progress.knockout:
        assert winners(progress) == still_in(progress) == [rows[0].entrant]
        assert rows[1].rank == 2
        assert {row.entrant for row in rows[: len(progress.seeding)]} == set(progress.seeding)
