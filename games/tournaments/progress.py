"""How far a tournament has got: its rounds, tables and scores, and who goes on in a knockout."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import Self
from uuid import UUID

from django.db.models import QuerySet

from games.leagues.standings.results import results_of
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


#: Actor entrant. Whoever the result leaves out is not here.
Scores = dict[int, Score]


def mean_total(total: int, turns: int) -> Fraction | float:
    """For sorting: someone with no totals comes after all who have one."""
    return Fraction(total, turns) if turns else math.inf


def scores_of(matches: QuerySet[Match], entrant_of: Mapping[UUID, int]) -> dict[UUID, Scores]:
    """By match, for those of `matches` that have finished."""
    results = chain.from_iterable(results_of(matches.filter(status=Match.Status.FINISHED)))
    return {
        result.id: {
            entrant_of[each.player_id]: Score(each.place, sum(each.totals), each.turns)
            for each in result.placings
            if each.player_id in entrant_of
        }
        for result in results
    }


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
    def drawn(self) -> list[int]:
        seated = (entrant for each in self.sittings for entrant in each.table.entrant_ids)
        return [*seated, *self.round.bye_ids]


def standing_matches() -> QuerySet[Match]:
    return Match.objects.filter(voided=False).exclude(status=Match.Status.ABANDONED)


class Progress:
    """As it was when it was read. Entrants are named by their ids throughout."""

    def __init__(self, tournament: Tournament, stages: list[Stage], entrants: list[Entrant]):
        self.tournament, self.stages = tournament, stages
        self.started = [stage for stage in stages if not stage.is_draft]
        self.draft = next((stage for stage in stages if stage.is_draft), None)
        self.before_the_cut = [stage for stage in self.started if not stage.round.knockout]
        self.knockout = [stage for stage in self.started if stage.round.knockout]
        self.entrants = {each.id: each for each in entrants}
        self.entrant_of = {each.player_id: each.id for each in entrants}

    @classmethod
    def of(cls, tournament: Tournament) -> Self:
        matches = standing_matches().filter(tournament=tournament)
        at = {row[0]: row[1:] for row in matches.values_list("table", "id", "status")}
        rounds, sittings = list(tournament.drawn.defer("plan")), defaultdict(list)
        for table in with_pauses(Table.objects.filter(round__in=rounds)):
            sittings[table.round_id].append(Sitting(table, *at.get(table.id, (None, None))))
        # Without the league's lock, a round may have been dropped between the two statements.
        stages = [Stage(each, sittings[each.id]) for each in rounds if sittings[each.id]]
        # Entrants are read last, so that everyone at a table is among them.
        return cls(tournament, stages, list(Entrant.objects.filter(tournament=tournament)))

    @cached_property
    def scores(self) -> dict[UUID, Scores]:
        """By table, for those that have been played."""
        sittings = (each for stage in self.started for each in stage.sittings)
        tables = {each.match_id: each.table.id for each in sittings if each.is_played}
        if not tables:
            return {}
        found = scores_of(Match.objects.filter(tournament=self.tournament), self.entrant_of)
        return {table: found.get(match_id, {}) for match_id, table in tables.items() if match_id}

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

    def players(self, entrant_ids: list[int]) -> list[UUID]:
        return [self.entrants[each].player_id for each in entrant_ids]


def seeding(progress: Progress) -> list[int]:
    """From the top seed down. It is empty until the knockout starts."""
    return progress.knockout[0].round.seeding if progress.knockout else []


def through_from(progress: Progress, stage: Stage, sitting: Sitting) -> list[int]:
    """Best first. Of those who share a place: the lower mean total, and then the higher seed."""
    if not (stage.round.knockout and sitting.is_played):
        return []
    scores, seeds = progress.scores[sitting.table.id], seeding(progress)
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
    return [each for each in seeding(progress) if each in left]
