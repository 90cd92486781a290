"""A round that has been drawn: starting it, dropping it, and reseating it by hand."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from uuid import UUID

from django.utils import timezone

from games.leagues.access import Actor
from games.models import Correction, Table, Tournament
from games.tournaments import seats
from games.tournaments.changes import (
    changing_tournament,
    check_not_over,
    check_not_stopped,
    note_on_draft,
    publish,
)
from games.tournaments.corrections import obstacle_to
from games.tournaments.entrants import bring_back
from games.tournaments.problems import RoundDepends, TableTaken, TournamentConflict
from games.tournaments.progress import Progress, Stage
from games.tournaments.seats import renamed, without
from players.core.problems import Invalid

Kind = Correction.Kind
Tables = list[list[int]]


def start_round(tournament: Tournament, number: int, by: Actor) -> None:
    """Publish a draft. Starting it again changes nothing."""
    with changing_tournament(tournament, by):
        check_not_over(tournament)
        progress = Progress.of(tournament)
        if not (stage := progress.stage(number)).is_draft:
            return
        if progress.next_waits_for_results and progress.out:
            raise TournamentConflict(
                f"{progress.out[0].table} is to be played again, and this round depends on it. "
                "Enter its result first."
            )
        # A draft keeps the seats of those who withdraw, in case they come back.
        seats.strike_out(stage, without(stage.drawn, set(stage.present)))
        seats.clear_empty_tables(stage)
        tournament.drawn.filter(number=number).update(started_at=timezone.now())
        # Only the latest plan is ever read, unless this round is dropped.
        tournament.drawn.filter(number__lt=number - 1).update(plan=[])
        note_on_draft(tournament, "")
        publish(tournament)


def drop_round(tournament: Tournament, number: int, by: Actor) -> None:
    with changing_tournament(tournament, by) as log:
        check_not_stopped(tournament)
        progress = Progress.of(tournament)
        stage, last = progress.stage(number), progress.stages[-1]
        if stage is not last:
            raise TournamentConflict(f"Only the last round can be dropped. That is {last.round}.")
        if stage.has_a_match:
            raise TournamentConflict(f"{stage.round} has a match. Void or abandon it first.")
        stage.round.delete()
        note_on_draft(tournament, "")
        if not stage.is_draft:
            log(Kind.DROP_ROUND, stage.round.in_a_sentence)
            publish(tournament)


def reseat(
    tournament: Tournament, number: int, tables: Sequence[Sequence[UUID]], by: Actor
) -> None:
    """Give all of the round's tables, those with a match as they are.

    Whoever is left out has a bye, if the round has one, or else loses their place to a newcomer.
    """
    with _reseating(tournament, number, by) as (progress, stage):
        given = _checked_tables(progress, stage, tables)
        fixed = [sitting.table for sitting in stage.sittings if sitting.match_id]
        if moved := [table for table in fixed if table.present_ids not in given]:
            raise TableTaken(f"{moved[0]} has a match. Give it as it is, or void or abandon that.")
        byes = _byes_for(progress, stage, set(chain(*given)))
        settled = [table.present_ids for table in fixed]
        _seat(progress, stage, [each for each in given if each not in settled], byes, afresh=True)


def swap(tournament: Tournament, number: int, one: UUID, other: UUID, by: Actor) -> None:
    """Two people change places. Either may have had a bye, and one may be new to the round."""
    with _reseating(tournament, number, by) as (progress, stage):
        first, second = _two_to_move(progress, stage, one, other)
        staying = {first, second}.intersection(stage.present)
        if len(staying) != 2 and not staying & _may_lose_their_place(stage):
            raise Invalid.at("players", detail="Choose someone whose place can be given away.")
        other_way = {first: second, second: first}
        tables = [renamed(table, other_way) for table in _free_tables(stage)]
        _seat(progress, stage, tables, renamed(stage.byes, other_way))


def seat_together(tournament: Tournament, number: int, one: UUID, other: UUID, by: Actor) -> None:
    """Someone with no table joins the other at theirs, or at a new one if they have none either."""
    with _reseating(tournament, number, by) as (progress, stage):
        two, tables = _two_to_move(progress, stage, one, other), _free_tables(stage)
        theirs = [table for table in tables if set(two).intersection(table)]
        if not (joining := without(two, set(chain(*theirs)))):
            raise Invalid.at("players", detail="Both have a table. Swap them instead.")
        if not theirs:
            tables.append(joining)
        elif len(theirs[0]) < tournament.table_size:
            theirs[0].extend(joining)
        else:
            raise Invalid.at("players", detail="That table is full. Swap them instead.")
        _seat(
            progress, stage, tables, _byes_for(progress, stage, {*chain(*tables), *_fixed(stage)})
        )


def seat_the_right_player(tournament: Tournament, number: int, player_id: UUID, by: Actor) -> None:
    """Once the match that kept an amendment from reseating this round is out of the way."""
    with changing_tournament(tournament, by) as log:
        progress = Progress.of(tournament)
        stage, entrant = progress.stage(number), progress.entrant_of.get(player_id)
        moves = [m for m in seats.misplaced_in(progress, stage) if entrant and m.right == entrant]
        if not moves:
            raise TournamentConflict("Nobody has their seat. Look at the round again.")
        if obstacle := obstacle_to(progress, stage, moves[0]):
            raise TournamentConflict(obstacle)
        seats.give_seats_to_the_right(progress, stage, moves)
        log(Kind.RESEAT, stage.round.in_a_sentence, [player_id])
        seats.mend_draft(tournament)
        publish(tournament)


def may_be_seated(progress: Progress, stage: Stage) -> list[int]:
    """Those who can be given a seat in this round, whether or not they have one."""
    if not stage.is_draft:
        seatable = progress.tournament.league.memberships.seatable()
        players = set(seatable.values_list("player", flat=True))
        able = [id for id, each in progress.entrants.items() if each.player_id in players]
        return without(dict.fromkeys([*stage.present, *able]), _fixed(stage))
    if stage.round.knockout:
        return list(dict.fromkeys([*stage.present, *stage.round.by_lot_ids]))
    return progress.active


@contextmanager
def _reseating(tournament: Tournament, number: int, by: Actor) -> Iterator[tuple[Progress, Stage]]:
    with changing_tournament(tournament, by) as log:
        check_not_stopped(tournament)
        progress = Progress.of(tournament)
        stage = progress.stage(number)
        if later := progress.depending_on(number):
            raise RoundDepends(f"{later[0].round} was drawn from this one. Reseat that instead.")
        before = stage.seating
        yield progress, stage
        after = stage.seating
        moved = [each for each in before | after if before.get(each) != after.get(each)]
        if moved and not stage.is_draft:
            log(Kind.RESEAT, f"{stage.round.in_a_sentence}, {stage.places_of(moved)}")
            seats.mend_draft(tournament)
            publish(tournament)


def _fixed(stage: Stage) -> set[int]:
    return {e for sitting in stage.sittings if sitting.match_id for e in sitting.table.present_ids}


def _free_tables(stage: Stage) -> Tables:
    return [sitting.table.present_ids for sitting in stage.contests if not sitting.match_id]


def _may_lose_their_place(stage: Stage) -> set[int]:
    return set(stage.round.by_lot_ids if stage.is_draft else stage.present)


def _two_to_move(progress: Progress, stage: Stage, one: UUID, other: UUID) -> tuple[int, int]:
    first, second = (progress.entrant_of.get(each, 0) for each in (one, other))
    if {first, second} & _fixed(stage):
        raise TableTaken("One of them is at a table that has a match. Void or abandon it first.")
    if first == second or not {first, second} <= set(may_be_seated(progress, stage)):
        raise Invalid.at("players", detail="Choose two different people in this round.")
    return first, second


def _checked_tables(progress: Progress, stage: Stage, tables: Sequence[Sequence[UUID]]) -> Tables:
    unseated = _fixed(stage).union(may_be_seated(progress, stage))
    # The size of a table may have been lowered since the round was started.
    size = max(
        [progress.tournament.table_size, *(len(s.table.present_ids) for s in stage.sittings)]
    )
    who = "someone who is in this round" if stage.is_draft else "an entrant who is an active member"
    for number, table in enumerate(tables):
        if not 2 <= len(table) <= size:
            how_many = f"2 to {size}" if size > 2 else "2"
            raise Invalid.at("tables", number, detail=f"A table here seats {how_many}.")
        for seat, player_id in enumerate(table):
            if progress.entrant_of.get(player_id) not in unseated:
                detail = f"Give {who}, and has no other seat."
                raise Invalid.at("tables", number, seat, detail=detail)
            unseated.remove(progress.entrant_of[player_id])
    return [[progress.entrant_of[player_id] for player_id in table] for table in tables]


def _byes_for(progress: Progress, stage: Stage, seated: Collection[int]) -> list[int]:
    """Of those who are left out, each of the rest must have given their place to a newcomer."""
    had_byes, replaceable = set(stage.byes), _may_lose_their_place(stage)
    wrong = {each.wrong for each in seats.misplaced_in(progress, stage)}
    left_out = without(stage.present, seated)
    left_out.sort(key=lambda each: (each in wrong, each not in had_byes, each in replaceable))
    newcomers, most = len(without(seated, set(stage.present))), len(had_byes)
    if stage.is_draft and not stage.round.knockout and progress.tournament.table_size == 2:
        most = max(most, len(progress.active) % 2)
    if stage.is_draft and stage.round.knockout and newcomers > len(left_out[most:]):
        raise Invalid.at(
            "tables", detail="Leave out one of those in the lot for each that you add."
        )
    if len(left_out[most:]) > newcomers or not replaceable.issuperset(left_out[most:]):
        detail = f"Seat everyone in the round{f' but {most}, for a bye' if most else ''}."
        raise Invalid.at("tables", detail=f"{detail} Withdraw anyone who has gone.")
    return left_out[:most]


def _seat(
    progress: Progress, stage: Stage, tables: Tables, byes: list[int], afresh: bool = False
) -> None:
    """Fill the tables that have no match. `afresh` numbers a draft's tables in the order given."""
    drawn, before = stage.round, [*chain(*_free_tables(stage)), *stage.byes]
    after = [*chain(*tables), *byes]
    newcomers, replaced = without(after, set(before)), without(before, set(after))
    if stage.is_draft and drawn.number == 1:
        _rename_in_plan(stage, tables, byes)
    if afresh and stage.is_draft:
        drawn.tables.all().delete()
        stage.sittings.clear()
    homes = zip(_homes_for(stage, tables), tables, strict=True)
    moves = [(home, seated) for home, seated in homes if not home or home.present_ids != seated]
    # Someone who was left alone at a table keeps their bye there, in case the others turn up.
    alone = set(stage.byes).intersection(byes).difference(drawn.bye_ids)
    # Someone who had earned the place that they lose is absent from it, and still reached it.
    undeserving = {each.wrong for each in seats.misplaced_in(progress, stage) if each.wrong}
    absent = without(replaced, undeserving.union(drawn.by_lot_ids))
    seats.take_off(stage, absent)
    moving = {*replaced, *byes, *chain.from_iterable(seated for _, seated in moves)}
    seats.strike_out(stage, moving.difference(alone, absent))
    for home, seated in moves:
        table = home or stage.add_table([])
        table.entrant_ids = [*seated, *table.entrant_ids]
        table.save(update_fields=["entrant_ids"])
    drawn.bye_ids = without(byes, alone)
    unseeded = without(newcomers, drawn.seeding)
    drawn.seeding = renamed(drawn.seeding, dict(zip(replaced, unseeded, strict=False)))
    drawn.save(update_fields=["bye_ids", "seeding"])
    seats.clear_empty_tables(stage)
    bring_back(progress, without(newcomers, progress.active))


def _homes_for(stage: Stage, tables: Tables) -> list[Table | None]:
    """Each company stays at the table where most of them were, since its slip may be there."""
    free = {sitting.table.number: sitting for sitting in stage.sittings if not sitting.match_id}
    was_at = {each: number for number in free for each in free[number].table.present_ids}
    # A table at which someone stays alone is not to be had.
    moving = set(chain(*tables))
    for number, sitting in list(free.items()):
        if not sitting.is_a_contest and not moving.issuperset(sitting.table.present_ids):
            del free[number]
    homes: list[Table | None] = []
    for seated in tables:
        votes = Counter(was_at[each] for each in seated if was_at.get(each) in free)
        ranked = sorted(votes, key=lambda n: (-votes[n], not free[n].is_a_contest, n))
        homes.append(free.pop(ranked[0]).table if ranked else None)
    spare = (sitting.table for sitting in free.values() if sitting.is_a_contest)
    return [home or next(spare, None) for home in homes]


def _rename_in_plan(stage: Stage, tables: Tables, byes: list[int]) -> None:
    """Nobody has met yet, so a mixer's plan is as good with its people changed round likewise."""
    old, new = [*sorted(_free_tables(stage), key=len), stage.byes], [*sorted(tables, key=len), byes]
    if [*map(len, old)] == [*map(len, new)]:
        moved = dict(zip(chain(*old), chain(*new), strict=True))
        stage.round.plan = [
            [[renamed(table, moved) for table in planned], renamed(planned_byes, moved)]
            for planned, planned_byes in stage.round.plan
        ]
        stage.round.save(update_fields=["plan"])
