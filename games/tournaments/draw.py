"""A night's draw: what the next round is made from, and storing it as a draft.

`pairings` searches for the seating, and holds neither a connection nor the league's lock.
"""

import secrets
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations
from typing import Any, TypeVar
from uuid import UUID

from django.utils import timezone

from games.leagues.access import Actor, Power, check_may
from games.leagues.filters import Filter
from games.leagues.seasons import season_on
from games.leagues.standings.skills import Skill
from games.leagues.standings.table import standings_of
from games.models import Seat, Table, Tournament, TournamentRound
from games.rules.registry import RANKED_GAMES
from games.stats.season_points import PARTS
from games.tournaments.changes import changing_tournament, check_not_over, note_on_draft
from games.tournaments.lifecycle import OF_THE_DRAW
from games.tournaments.pairings import draw, draw_all
from games.tournaments.pairings.brief import Brief, Draw, Seating
from games.tournaments.problems import CannotDraw, DraftWaiting, DrawOutdated
from games.tournaments.progress import Progress, Stage, still_in
from games.tournaments.standings import by_points, cut_of
from players.core.db.retries import give_back_the_connection
from players.core.pauses import with_pauses
from players.core.problems import Conflict

#: Of a season's matches, or of all if there is no season, the latest are looked through.
MOST_MATCHES_RECALLED = 2000
RETRIES = 2

T = TypeVar("T")


def brief_for(progress: Progress) -> Brief:
    tournament = progress.tournament
    past = tuple(_seating(stage) for stage in progress.started)
    if progress.next_is_knockout:
        seeds = progress.seeding or _seeds(progress)
        left = still_in(progress) if progress.knockout else seeds
        return Brief("knockout", tuple(left), tournament.table_size, past, seeding=tuple(seeds))
    entrants, season = progress.active, _met_this_season(progress)
    if tournament.format == Tournament.Format.SWISS and past:
        table = by_points(progress, progress.started)
        standing = {each.entrant: (each.points / PARTS, each.rank) for each in table}
        return Brief("swiss", tuple(entrants), tournament.table_size, past, season, standing)
    mixer = tournament.format == Tournament.Format.MIXER
    planned = progress.started[-1].round.plan if past else []
    return Brief(
        "mixer",
        tuple(entrants),
        tournament.table_size,
        past,
        season,
        rounds_left=(tournament.rounds or 0) - len(past) if mixer else 1,
        plan=tuple(Seating.of(*each) for each in planned),
    )


def _seating(stage: Stage) -> Seating:
    return Seating.of((sitting.table.present_ids for sitting in stage.contests), stage.byes)


def _seeds(progress: Progress) -> list[int]:
    """By the standings at a cut, and otherwise by all-time rating. By lot among equals."""
    tournament = progress.tournament
    if tournament.cut:
        return cut_of(progress).seeds
    rating = {row.player.id: row.rating for row in standings_of(tournament.league)}
    unrated, entrants = Skill().rating, [progress.entrants[each] for each in progress.active]
    entrants.sort(key=lambda each: (-rating.get(each.player_id, unrated), each.lot))
    return [each.id for each in entrants]


def _met_this_season(progress: Progress) -> Counter[tuple[int, int]]:
    """Outside this tournament."""
    tournament, entrant_of = progress.tournament, progress.entrant_of
    season = season_on(tournament.league, timezone.now())
    played = Filter(season).narrow(
        tournament.league.matches.filter(status="finished", voided=False)
    )
    elsewhere = played.filter(game__in=RANKED_GAMES).exclude(tournament=tournament)
    latest = elsewhere.order_by("-played_at")[:MOST_MATCHES_RECALLED]
    seats = Seat.objects.filter(match__in=latest.values("id")).values_list("match", "player")
    tables: dict[UUID, list[int]] = defaultdict(list)
    for match_id, player_id in with_pauses(seats):
        if player_id in entrant_of:
            tables[match_id].append(entrant_of[player_id])
    pairs = (combinations(sorted(table), 2) for table in with_pauses(tables.values()))
    return Counter(pair for table in pairs for pair in table)


@dataclass(frozen=True)
class Proposal:
    grounds: tuple[object, ...]
    brief: Brief
    seed: int
    draw: Draw
    #: The rounds after it, if all were asked for.
    later: list[Draw]


def draw_round(tournament: Tournament, by: Actor) -> TournamentRound:
    """A draft. Call it outside any transaction."""
    return with_a_proposal(tournament, by, lambda proposal: store(tournament, proposal, by))


def with_a_proposal(
    tournament: Tournament,
    by: Actor,
    keep: Callable[[Proposal | None], T],
    all_rounds: bool = False,
) -> T:
    """For a caller who must `store` in a transaction of their own, which `keep` may open."""
    check_may(by, Power.MANAGE, tournament.league_id)
    for _ in range(RETRIES):
        with suppress(DrawOutdated):
            return keep(_propose(tournament, all_rounds))
    return keep(_propose(tournament, all_rounds))


def store(tournament: Tournament, proposal: Proposal | None, by: Actor) -> TournamentRound:
    """Someone who arrived during the search is as if they had arrived just after it."""
    with changing_tournament(tournament, by):
        progress = Progress.of(tournament)
        _check_can_draw(progress)
        if not (
            proposal
            and proposal.grounds == _grounds(progress)
            and set(proposal.brief.entrants) <= set(progress.active)
        ):
            raise DrawOutdated("The tournament kept changing while it was drawn. Draw again.")
        is_the_cut = tournament.cut and progress.next_is_knockout and not progress.knockout
        drawn = create_round(
            tournament,
            proposal.draw,
            number=len(progress.started) + 1,
            knockout=progress.next_is_knockout,
            seed=proposal.seed,
            seeding=[] if progress.knockout else list(proposal.brief.seeding),
            by_lot_ids=cut_of(progress).by_lot if is_the_cut else [],
        )
        note_on_draft(tournament, "")
    return drawn


def create_round(tournament: Tournament, draw: Draw, **columns: Any) -> TournamentRound:
    plan = [[each.tables, each.byes] for each in draw.plan]
    drawn = tournament.drawn.create(bye_ids=list(draw.seating.byes), plan=plan, **columns)
    Table.objects.bulk_create(
        Table(round=drawn, number=number, entrant_ids=list(seated))
        for number, seated in enumerate(draw.seating.tables, 1)
    )
    return drawn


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


def _propose(tournament: Tournament, all_rounds: bool) -> Proposal | None:
    """None if there is no round to draw, for `store` to say why."""
    tournament.refresh_from_db()
    progress = Progress.of(tournament)
    if why_no_draw(progress):
        return None
    seed = secrets.randbits(63)
    brief = brief_for(progress)
    give_back_the_connection()
    first, *later = draw_all(brief, seed) if all_rounds else [draw(brief, seed)]
    return Proposal(_grounds(progress), brief, seed, first, later)


def _grounds(progress: Progress) -> tuple[object, ...]:
    """Whatever must stay as it is while a round is drawn."""
    settings = [getattr(progress.tournament, name) for name in OF_THE_DRAW]
    rounds = [(stage.round.id, stage.byes) for stage in progress.started]
    if not progress.next_waits_for_results:
        return settings, rounds
    results = [sitting.match_id for stage in progress.started for sitting in stage.sittings]
    return settings, rounds, results, progress.next_is_knockout and progress.active
