"""Drawing the next round. The search holds neither a connection nor the league's lock."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from games.leagues.permissions import By, Power, check_may
from games.models import Table, Tournament, TournamentRound
from games.tournaments.advancing import still_in
from games.tournaments.briefing import brief_for
from games.tournaments.changes import check_not_over, running
from games.tournaments.draws import draw
from games.tournaments.draws.brief import Brief, Draw
from games.tournaments.problems import CannotDraw, DraftWaiting, DrawOutdated
from games.tournaments.progress import Progress
from games.tournaments.setting_up import OF_THE_DRAW
from players.core.db.retries import give_back_the_connection
from players.core.problems import Conflict

T = TypeVar("T")

RETRIES = 2


@dataclass(frozen=True)
class Proposal:
    grounds: tuple[object, ...]
    brief: Brief
    seed: int
    draw: Draw


def draw_round(tournament: Tournament, by: By) -> TournamentRound:
    """A draft. Call it outside any transaction."""
    return with_a_proposal(tournament, by, lambda proposal: store(tournament, proposal, by))


def with_a_proposal(tournament: Tournament, by: By, keep: Callable[[Proposal | None], T]) -> T:
    """For a caller who must `store` in a transaction of their own, which `keep` may open."""
    check_may(by, Power.MANAGE, tournament.league_id)
    for _ in range(RETRIES):
        with suppress(DrawOutdated):
            return keep(_propose(tournament))
    return keep(_propose(tournament))


def store(tournament: Tournament, proposal: Proposal | None, by: By) -> TournamentRound:
    """Someone who arrived during the search is as if they had arrived just after it."""
    with running(tournament, by):
        progress = Progress.of(tournament)
        _check_can_draw(progress)
        if not (
            proposal
            and proposal.grounds == _grounds(progress)
            and set(proposal.brief.entrants) <= set(progress.active)
        ):
            raise DrawOutdated("The tournament kept changing while it was drawn. Draw again.")
        drawn = tournament.drawn.create(
            number=len(progress.started) + 1,
            knockout=progress.next_is_knockout,
            seed=proposal.seed,
            bye_ids=list(proposal.draw.seating.byes),
            seeding=[] if progress.knockout else list(proposal.brief.seeding),
            plan=[[each.tables, each.byes] for each in proposal.draw.plan],
        )
        lay_tables(drawn, proposal.draw.seating.tables)
    return drawn


def lay_tables(drawn: TournamentRound, tables: Sequence[Sequence[int]]) -> None:
    Table.objects.bulk_create(
        Table(round=drawn, number=number, entrant_ids=list(seated))
        for number, seated in enumerate(tables, 1)
    )


def why_no_draw(progress: Progress) -> str | None:
    try:
        _check_can_draw(progress)
    except Conflict as refusal:
        return refusal.detail
    return None


def _check_can_draw(progress: Progress) -> None:
    tournament = progress.tournament
    check_not_over(tournament)
    if progress.draft:
        raise DraftWaiting(f"{progress.draft.round} is drawn already. Start it, or drop it.")
    last_is_started = progress.next_is_knockout and tournament.rounds and not tournament.cut
    if last_is_started or (progress.started and progress.started[-1].is_final):
        raise CannotDraw("Every round has been drawn. The tournament ends with its last table.")
    if progress.next_waits_for_results and (out := len(progress.out)):
        tables = "1 table is" if out == 1 else f"{out} tables are"
        raise CannotDraw(f"{tables} still out. The next round is drawn from the results.")
    if len(still_in(progress)) < 2:
        raise CannotDraw("A round takes two entrants or more. Check them in first.")


def _propose(tournament: Tournament) -> Proposal | None:
    """None if there is no round to draw, for `store` to say why."""
    tournament.refresh_from_db()
    progress = Progress.of(tournament)
    if why_no_draw(progress):
        return None
    seed = secrets.randbits(63)
    brief = brief_for(progress, seed)
    give_back_the_connection()
    return Proposal(_grounds(progress), brief, seed, draw(brief, seed))


def _grounds(progress: Progress) -> tuple[object, ...]:
    """Whatever must stay as it is while a round is drawn."""
    settings = [getattr(progress.tournament, name) for name in OF_THE_DRAW]
    rounds = [(stage.round.id, stage.byes) for stage in progress.started]
    if not progress.next_waits_for_results:
        return settings, rounds
    results = [sitting.match_id for stage in progress.started for sitting in stage.sittings]
    return settings, rounds, results, progress.next_is_knockout and progress.active
