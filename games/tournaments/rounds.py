"""A round that has been drawn: reseating a draft by hand, starting it, and dropping it."""

from collections.abc import Sequence
from itertools import chain
from uuid import UUID

from django.utils import timezone

from games.leagues.access import Actor
from games.models import Tournament
from games.tournaments.changes import check_not_over, check_not_stopped, publish, running
from games.tournaments.draw import lay_tables
from games.tournaments.problems import TournamentConflict
from games.tournaments.progress import Progress, Stage
from players.core.problems import Invalid


def start_round(tournament: Tournament, number: int, by: Actor) -> None:
    """Publish a draft. Starting it again changes nothing."""
    with running(tournament, by):
        check_not_over(tournament)
        if Progress.of(tournament).stage(number).is_draft:
            tournament.drawn.filter(number=number).update(started_at=timezone.now())
            # Only the latest plan is ever read, unless this round is dropped.
            tournament.drawn.filter(number__lt=number - 1).update(plan=[])
            publish(tournament)


def drop_round(tournament: Tournament, number: int, by: Actor) -> None:
    with running(tournament, by):
        check_not_stopped(tournament)
        progress = Progress.of(tournament)
        stage, last = progress.stage(number), progress.stages[-1]
        if stage is not last:
            raise TournamentConflict(f"Only the last round can be dropped. That is {last.round}.")
        if any(sitting.match_id for sitting in stage.sittings):
            raise TournamentConflict(f"{stage.round} has a match. Void or abandon it first.")
        stage.round.delete()
        if not stage.is_draft:
            publish(tournament)


def reseat(
    tournament: Tournament, number: int, tables: Sequence[Sequence[UUID]], by: Actor
) -> None:
    """Whoever is left out has a bye. Someone who arrived since the draw may be given a seat."""
    with running(tournament, by):
        progress = Progress.of(tournament)
        stage = _draft(progress, number)
        seated = _checked_tables(progress, stage, tables)
        at_a_table = {entrant for table in seated for entrant in table}
        byes = [entrant for entrant in stage.drawn if entrant not in at_a_table]
        odd_one = tournament.table_size == 2 and not stage.round.knockout
        if len(byes) > (most := max(len(stage.byes), odd_one and len(progress.active) % 2)):
            detail = f"Seat everyone in the round{f' but {most}, for a bye' if most else ''}."
            raise Invalid.at("tables", detail=f"{detail} Withdraw anyone who has gone.")
        _reseat(stage, seated, byes)


def swap(tournament: Tournament, number: int, one: UUID, other: UUID, by: Actor) -> None:
    """Two people in a draft change places. One of them may have had a bye."""
    with running(tournament, by):
        progress = Progress.of(tournament)
        stage = _draft(progress, number)
        first, second = (progress.entrant_of.get(each, 0) for each in (one, other))
        if first == second or not {first, second} <= set(stage.drawn):
            raise Invalid.at("players", detail="Choose two different people in this round.")
        other_way = {first: second, second: first}
        tables = [sitting.table.entrant_ids for sitting in stage.sittings]
        *tables, byes = _renamed([*tables, stage.byes], other_way)
        _reseat(stage, tables, byes)


def _draft(progress: Progress, number: int) -> Stage:
    if not (stage := progress.stage(number)).is_draft:
        raise TournamentConflict(f"{stage.round} has started, so its seats are settled.")
    return stage


def _checked_tables(
    progress: Progress, stage: Stage, tables: Sequence[Sequence[UUID]]
) -> list[list[int]]:
    unseated = set(stage.drawn if stage.round.knockout else progress.active)
    size = progress.tournament.table_size
    for number, table in enumerate(tables):
        if not 2 <= len(table) <= size:
            seats = f"2 to {size}" if size > 2 else "2"
            raise Invalid.at("tables", number, detail=f"A table here seats {seats}.")
        for seat, player_id in enumerate(table):
            if progress.entrant_of.get(player_id) not in unseated:
                detail = "Give someone who is in this round, and has no other seat."
                raise Invalid.at("tables", number, seat, detail=detail)
            unseated.remove(progress.entrant_of[player_id])
    return [[progress.entrant_of[player_id] for player_id in table] for table in tables]


def _reseat(stage: Stage, tables: list[list[int]], byes: list[int]) -> None:
    drawn, before = stage.round, [sitting.table.entrant_ids for sitting in stage.sittings]
    old, new = [*sorted(before, key=len), stage.byes], [*sorted(tables, key=len), byes]
    if drawn.number == 1 and [*map(len, old)] == [*map(len, new)]:
        # Nobody has met yet, so the plan is as good with its people changed round likewise.
        moved = dict(zip(chain(*old), chain(*new), strict=True))
        drawn.plan = [[_renamed(t, moved), *_renamed([b], moved)] for t, b in drawn.plan]
    drawn.bye_ids = byes
    drawn.save()
    drawn.tables.all().delete()
    lay_tables(drawn, tables)


def _renamed(groups: list[list[int]], names: dict[int, int]) -> list[list[int]]:
    return [[names.get(entrant, entrant) for entrant in group] for group in groups]
