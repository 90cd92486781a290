"""How far a tournament has got: its rounds, tables and scores, and who goes on in a knockout."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple, Self
from uuid import UUID

from django.db.models import QuerySet

from games.leagues.standings.results import Placing, results_of
from games.models import Entrant, Match, Table, Tournament, TournamentRound
from games.tournaments.problems import NO_SUCH_ROUND
from players.core.pauses import with_pauses
from players.core.problems import NotFound


@dataclass(frozen=True, slots=True)
class Score:
    place: int
    total: int
    #: How many turns `total` covers. None were recorded for a result with places alone.
    turns: int


#: By entrant. Whoever the result leaves out is not here.
Scores = dict[int, Score]


def mean_total(total: int, turns: int) -> Fraction | float:
    """For sorting: someone with no totals comes after all who have one."""
    return Fraction(total, turns) if turns else math.inf


def _placings_in(matches: QuerySet[Match]) -> dict[UUID, list[Placing]]:
    """By match, for those of `matches` that have finished."""
    results = chain.from_iterable(results_of(matches.filter(status=Match.Status.FINISHED)))
    return {result.id: result.placings for result in results}


def scores_of(matches: QuerySet[Match], entrant_of: Mapping[UUID, int]) -> dict[UUID, Scores]:
    return {id: _scores(placings, entrant_of) for id, placings in _placings_in(matches).items()}


def _scores(placings: Iterable[Placing], entrant_of: Mapping[UUID, int]) -> Scores:
    scored = ((entrant_of.get(each.player_id), each) for each in placings)
    return {entrant: Score(p.place, p.total, p.turns) for entrant, p in scored if entrant}


def entrants_of(tournaments: Sequence[Tournament]) -> dict[UUID, list[Entrant]]:
    """By tournament."""
    entrants: dict[UUID, list[Entrant]] = defaultdict(list)
    for entrant in with_pauses(Entrant.objects.filter(tournament__in=tournaments)):
        entrants[entrant.tournament_id].append(entrant)
    return entrants


@dataclass(frozen=True)
class Sitting:
    """A table, with the match that stands at it."""

    table: Table
    match_id: UUID | None = None
    match_status: str | None = None

    @property
    def is_played(self) -> bool:
        return self.match_status == Match.Status.FINISHED

    @property
    def has_begun(self) -> bool:
        """Nobody has thrown in a match that is still waiting for its players."""
        return self.match_status not in (None, Match.Status.WAITING)

    @property
    def is_a_contest(self) -> bool:
        """Absences may have left one player, who has a bye, or none."""
        return len(self.table.present_ids) > 1

    @property
    def is_out(self) -> bool:
        return self.is_a_contest and not self.is_played


@dataclass(frozen=True)
class Stage:
    """A round, with its tables."""

    round: TournamentRound
    sittings: list[Sitting]

    @property
    def is_draft(self) -> bool:
        return self.round.started_at is None

    @property
    def is_final(self) -> bool:
        return self.round.knockout and len(self.sittings) == 1 and not self.round.bye_ids

    @property
    def contests(self) -> list[Sitting]:
        return [each for each in self.sittings if each.is_a_contest]

    @property
    def byes(self) -> list[int]:
        alone = (each.table.present_ids for each in self.sittings if not each.is_a_contest)
        return [*self.round.bye_ids, *(entrant for present in alone for entrant in present)]

    @property
    def walkovers(self) -> list[int]:
        """Those of the byes whom absences left alone."""
        left = (each.table for each in self.sittings if not each.is_a_contest)
        return [entrant for table in left if table.absent_ids for entrant in table.present_ids]

    @property
    def drawn(self) -> list[int]:
        seated = (entrant for each in self.sittings for entrant in each.table.entrant_ids)
        return [*seated, *self.round.bye_ids]

    @property
    def present(self) -> list[int]:
        seated = (entrant for each in self.sittings for entrant in each.table.present_ids)
        return [*seated, *self.round.bye_ids]

    @property
    def has_a_match(self) -> bool:
        return any(each.match_id for each in self.sittings)

    @property
    def seating(self) -> dict[int, tuple[int, int]]:
        """The number of the table and of the seat of each who is present. A bye is table 0."""
        seats = {
            entrant: (each.table.number, seat)
            for each in self.contests
            for seat, entrant in enumerate(each.table.present_ids)
        }
        return {**dict.fromkeys(self.byes, (0, 0)), **seats}

    def sitting_of(self, entrant: int) -> Sitting | None:
        """Where they were drawn, even if they are absent."""
        return next((each for each in self.sittings if entrant in each.table.entrant_ids), None)

    def places_of(self, entrants: Collection[int | None]) -> str:
        """Such as "table 1 and table 3", or "a bye"."""
        theirs = (s.table for s in self.sittings if set(s.table.entrant_ids).intersection(entrants))
        return " and ".join(f"table {table.number}" for table in theirs) or "a bye"

    def add_table(self, entrants: list[int]) -> Table:
        number = max((each.table.number for each in self.sittings), default=0) + 1
        table = Table.objects.create(round=self.round, number=number, entrant_ids=entrants)
        self.sittings.append(Sitting(table))
        return table


def standing_matches() -> QuerySet[Match]:
    return Match.objects.filter(voided=False).exclude(status=Match.Status.ABANDONED)


class Progress:
    """As it was when it was read. Entrants are named by their ids throughout."""

    def __init__(
        self,
        tournament: Tournament,
        stages: list[Stage],
        entrants: list[Entrant],
        read_placings: Callable[[], dict[UUID, list[Placing]]] = dict,
    ) -> None:
        self.tournament, self.stages, self._read_placings = tournament, stages, read_placings
        self.started = [stage for stage in stages if not stage.is_draft]
        self.draft = next((stage for stage in stages if stage.is_draft), None)
        self.before_the_cut = [stage for stage in self.started if not stage.round.knockout]
        self.knockout = [stage for stage in self.started if stage.round.knockout]
        self.entrants = {each.id: each for each in entrants}
        self.entrant_of = {each.player_id: each.id for each in entrants}

    @classmethod
    def of(cls, tournament: Tournament) -> Self:
        return cls.of_each([tournament])[0]

    @classmethod
    def of_each(cls, tournaments: Sequence[Tournament]) -> list[Self]:
        """In as many statements as one would take."""
        matches = standing_matches().filter(tournament__in=tournaments)
        at = {row[0]: row[1:] for row in matches.values_list("table", "id", "status")}
        rounds = list(TournamentRound.objects.filter(tournament__in=tournaments).defer("plan"))
        sittings, stages = defaultdict(list), defaultdict(list)
        for table in with_pauses(Table.objects.filter(round__in=rounds)):
            sittings[table.round_id].append(Sitting(table, *at.get(table.id, (None, None))))
        by_id = {tournament.id: tournament for tournament in tournaments}
        # Without the league's lock, a round may have been dropped between the two statements.
        for each in (each for each in rounds if sittings[each.id]):
            each.tournament = by_id[each.tournament_id]
            stages[each.tournament_id].append(Stage(each, sittings[each.id]))
        # Entrants are read last, so that everyone at a table is among them.
        entrants = entrants_of(tournaments)
        placings = cache(lambda: _placings_in(Match.objects.filter(tournament__in=tournaments)))
        return [cls(each, stages[each.id], entrants[each.id], placings) for each in tournaments]

    @cached_property
    def scores(self) -> dict[UUID, Scores]:
        """By table, for those that have been played."""
        sittings = (each for stage in self.started for each in stage.sittings)
        return {
            each.table.id: _scores(self._read_placings().get(match_id, ()), self.entrant_of)
            for each in sittings
            if each.is_played and (match_id := each.match_id)
        }

    @cached_property
    def seeding(self) -> list[int]:
        """From the top seed down, and then anyone whom a manager has seated since.

        It is empty until the knockout starts.
        """
        seeds = self.knockout[0].round.seeding if self.knockout else []
        return list(dict.fromkeys(chain(seeds, *(stage.present for stage in self.knockout))))

    @property
    def active(self) -> list[int]:
        return [id for id, each in self.entrants.items() if each.status == Entrant.Status.ACTIVE]

    @property
    def out(self) -> list[Sitting]:
        """The tables of started rounds that have yet to give a result."""
        return [each for stage in self.started for each in stage.sittings if each.is_out]

    @property
    def next_is_knockout(self) -> bool:
        return len(self.before_the_cut) >= (self.tournament.rounds or 0)

    @property
    def next_waits_for_results(self) -> bool:
        return self.next_is_knockout or self.tournament.format == Tournament.Format.SWISS

    @property
    def takes_entrants(self) -> bool:
        return not self.tournament.is_over and not self.knockout

    def has_room(self, sitting: Sitting) -> bool:
        return not sitting.match_id and len(sitting.table.present_ids) < self.tournament.table_size

    def stage(self, number: int) -> Stage:
        for stage in self.stages:
            if stage.round.number == number:
                return stage
        raise NotFound(NO_SUCH_ROUND)

    def depending_on(self, number: int) -> list[Stage]:
        """The started rounds that were drawn from the results of this one."""
        swiss = self.tournament.format == Tournament.Format.SWISS
        later = (stage for stage in self.started if stage.round.number > number)
        return [stage for stage in later if swiss or stage.round.knockout]

    def players(self, entrant_ids: Iterable[int]) -> list[UUID]:
        return [self.entrants[each].player_id for each in entrant_ids]


def through_from(progress: Progress, stage: Stage, sitting: Sitting) -> list[int]:
    """Best first. Of those who share a place: the lower mean total, and then the higher seed."""
    if not (stage.round.knockout and sitting.is_played):
        return []
    scores, seeds = progress.scores[sitting.table.id], progress.seeding
    order = sorted(
        scores,
        key=lambda each: (
            scores[each].place,
            mean_total(scores[each].total, scores[each].turns),
            seeds.index(each),
        ),
    )
    going_on = 1 if stage.is_final else progress.tournament.advance
    return order[: min(going_on, len(order) - 1)]


def through(progress: Progress, stage: Stage) -> set[int]:
    winners = (through_from(progress, stage, sitting) for sitting in stage.contests)
    return set(stage.byes).union(*winners)


def undefeated(progress: Progress) -> set[int]:
    """Those who are through from the knockout's latest round, or have yet to play in it."""
    last = progress.knockout[-1]
    to_play = (sitting.table.present_ids for sitting in last.sittings if sitting.is_out)
    return through(progress, last).union(*to_play)


def still_in(progress: Progress) -> list[int]:
    """Those who have neither withdrawn nor been knocked out. In a knockout, the top seed first."""
    if not progress.knockout:
        return progress.active
    left = undefeated(progress).intersection(progress.active)
    return [each for each in progress.seeding if each in left]


class RoundToCome(NamedTuple):
    name: str
    tables: range


def name_of(progress: Progress, stage: Stage) -> str:
    if not stage.round.knockout:
        return str(stage.round)
    if stage.is_final:
        return "Final"
    return _knockout_name(progress, stage.round.number, _left_after(progress, stage))


def rounds_to_come(progress: Progress) -> Iterator[RoundToCome]:
    """The rest of a knockout that is running, as it will be if nobody withdraws."""
    tournament = progress.tournament
    if not progress.knockout or progress.knockout[-1].is_final or tournament.is_over:
        return
    number, left = progress.knockout[-1].round.number, _left_after(progress, progress.knockout[-1])
    while left > 1:
        number, tables = number + 1, math.ceil(left / tournament.table_size)
        if tables == 1:
            yield RoundToCome("Final", range(1))
            return
        left = _going_on(progress, ((left + n) // tables for n in range(tables)))
        yield RoundToCome(_knockout_name(progress, number, left), range(tables))


def _going_on(progress: Progress, sizes: Iterable[int]) -> int:
    return sum(max(1, min(progress.tournament.advance, size - 1)) for size in sizes)


def _left_after(progress: Progress, stage: Stage) -> int:
    sizes = (len(sitting.table.present_ids) for sitting in stage.contests)
    return _going_on(progress, sizes) + len(stage.byes)


def _knockout_name(progress: Progress, number: int, left: int) -> str:
    return "Semi-finals" if left <= progress.tournament.table_size else f"Round {number}"
