"""Moving people in rounds that have been drawn, and finding who sits where another should.

The caller holds the league's lock, has checked who is acting, and publishes the change.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from games.matches.lobby.seat_changes import drop_no_shows
from games.models import Match, Table, Tournament
from games.tournaments.changes import discard_draft, note_on_draft
from games.tournaments.progress import Progress, Stage, through_from
from games.tournaments.standings import cut_of

SEAT_LISTS = ["entrant_ids", "absent_ids", "withdrawn_ids"]


def without(entrants: Iterable[int], gone: Collection[int]) -> list[int]:
    return [each for each in entrants if each not in gone]


def take_off(stage: Stage, entrants: Collection[int], withdrawn: bool = False) -> bool:
    """Mark them absent from their byes, and from tables where play has not begun.

    False if none of them was there. Call `leave_waiting_matches` afterwards.
    """
    # A bye is kept as a table of one, so that there is something to be absent from.
    for entrant in sorted(set(stage.round.bye_ids).intersection(entrants)):
        stage.add_table([entrant])
        stage.round.bye_ids = without(stage.round.bye_ids, [entrant])
        stage.round.save(update_fields=["bye_ids"])
    changed = False
    for sitting in stage.sittings:
        table = sitting.table
        leaving = [each for each in table.present_ids if each in entrants]
        if leaving and not sitting.has_begun:
            table.absent_ids = [*table.absent_ids, *leaving]
            if withdrawn:
                table.withdrawn_ids = [*table.withdrawn_ids, *leaving]
            table.save(update_fields=SEAT_LISTS)
            changed = True
    return changed


def take_off_unplayed(progress: Progress, entrants: Collection[int]) -> bool:
    """For those who have withdrawn. A bye stays theirs once its round has a result."""
    changed = False
    for stage in progress.stages:
        if not progress.depending_on(stage.round.number):
            has_a_result = any(sitting.is_played for sitting in stage.sittings)
            leaving = without(entrants, stage.byes if has_a_result else ())
            changed |= take_off(stage, leaving, withdrawn=True)
    return changed


def leave_waiting_matches(stages: Sequence[Stage], players: Collection[UUID]) -> None:
    """Call this last. Ending a match settles the tournament, which reads its tables afresh."""
    waiting = Match.objects.filter(status=Match.Status.WAITING, seats__player__in=players)
    theirs = waiting.filter(table__round__in=[stage.round for stage in stages])
    for match_id in sorted(set(theirs.values_list("id", flat=True))):
        # Ending one may have ended the tournament, which calls off the others.
        if theirs.filter(id=match_id).exists():
            drop_no_shows(match_id, players)


def put_back(table: Table, entrants: Collection[int]) -> None:
    table.absent_ids = without(table.absent_ids, entrants)
    table.withdrawn_ids = without(table.withdrawn_ids, entrants)
    table.save(update_fields=SEAT_LISTS)


def put_back_after_withdrawal(progress: Progress, entrant: int, by_a_manager: bool) -> None:
    """Where the seat is still free, and no round has been started without them since.

    Past a deadline their opponent can no longer play, so only a manager takes that walkover away.
    """
    for stage in reversed(progress.stages):
        if progress.depending_on(stage.round.number):
            return
        sitting = stage.sitting_of(entrant)
        if entrant not in stage.drawn and not stage.is_draft:
            return
        if not by_a_manager and stage.round.closes_at and stage.round.closes_at <= timezone.now():
            continue
        if sitting and entrant in sitting.table.withdrawn_ids and progress.has_room(sitting):
            put_back(sitting.table, [entrant])


def strike_out(stage: Stage, entrants: Collection[int]) -> None:
    """As if they had never been drawn in this round. Call `clear_empty_tables` afterwards."""
    for table in (sitting.table for sitting in stage.sittings):
        if any(each in entrants for each in table.entrant_ids):
            for name in SEAT_LISTS:
                setattr(table, name, without(getattr(table, name), entrants))
            table.save(update_fields=SEAT_LISTS)
    stage.round.bye_ids = without(stage.round.bye_ids, entrants)
    stage.round.save(update_fields=["bye_ids"])


def clear_empty_tables(stage: Stage) -> None:
    Table.objects.filter(round=stage.round, entrant_ids=[]).delete()


def renamed(entrants: Iterable[int], names: dict[int, int]) -> list[int]:
    return [names.get(each, each) for each in entrants]


def pass_seat(stage: Stage, giver: int, taker: int) -> None:
    """The giver's seat or bye in this round, and their seed if it starts a knockout."""
    drawn = stage.round
    if sitting := stage.sitting_of(giver):
        sitting.table.entrant_ids = renamed(sitting.table.entrant_ids, {giver: taker})
        put_back(sitting.table, [giver])
    drawn.bye_ids = renamed(drawn.bye_ids, {giver: taker})
    if taker not in drawn.seeding:
        drawn.seeding = renamed(drawn.seeding, {giver: taker})
    drawn.save(update_fields=["bye_ids", "seeding"])


class Misplaced(NamedTuple):
    """In a round of a knockout. One is None where there is a seat too few, or too many."""

    #: Has a seat, and by the results that stand did not go on.
    wrong: int | None
    #: Went on in their place, and has no seat.
    right: int | None


def misplaced_in(progress: Progress, stage: Stage, extras: Collection[int] = ()) -> list[Misplaced]:
    """`extras` are left alone: a manager has seated them, and they keep nobody out."""
    drawn, present, active = set(stage.drawn), set(stage.present), set(progress.active)
    found = []
    for rivals, going_on in _ways_into(progress, stage):
        wrongs = [each for each in rivals if each in drawn and each not in going_on]
        for wrong, right in zip_longest(without(wrongs, extras), without(going_on, drawn)):
            if (wrong and right) or wrong in present or right in active:
                found.append(Misplaced(wrong, right))
    return found


def _ways_into(progress: Progress, stage: Stage) -> Iterator[tuple[list[int], list[int]]]:
    """Each group who competed for seats in this round, with those of them who won one."""
    earlier = progress.started[: stage.round.number - 1]
    if not stage.round.knockout:
        return
    if earlier and (last := earlier[-1]).round.knockout:
        yield without(stage.drawn, last.drawn), last.round.bye_ids
        for sitting in last.sittings:
            if not sitting.is_a_contest:
                yield sitting.table.entrant_ids, sitting.table.present_ids
            elif sitting.is_played:
                yield sitting.table.entrant_ids, through_from(progress, last, sitting)
    elif earlier:
        yield stage.drawn, cut_of(progress, stage).seeds
    elif stage.is_draft:
        yield [], progress.active


def give_seats_to_the_right(progress: Progress, stage: Stage, moves: Sequence[Misplaced]) -> None:
    """In this round, and in any later one that the wrong player reached without playing."""
    for wrong, right in ((each.wrong, each.right) for each in moves if each.wrong and each.right):
        for later in progress.stages[stage.round.number - 1 :]:
            if wrong in later.drawn and right not in later.drawn:
                pass_seat(later, wrong, right)
        if right not in progress.active:
            take_off_unplayed(progress, [right])
    # A correction or a withdrawal may make or break a tie for the last places of a cut.
    if stage.round.seeding and progress.before_the_cut:
        stage.round.by_lot_ids = cut_of(progress, stage).by_lot
        stage.round.save(update_fields=["by_lot_ids"])


def mend_draft(tournament: Tournament) -> str:
    """After anything that may have changed who belongs in it. Its slips may have been printed, so
    it is kept if it can be. This gives what the organiser is told, if anything."""
    if not tournament.drawn.filter(started_at=None).exists():
        return ""
    progress, note = Progress.of(tournament), ""
    draft = progress.draft
    assert draft
    # While a table is out again, nobody knows who goes on, and the draft cannot be started.
    if draft.round.knockout and not progress.out:
        moves = misplaced_in(progress, draft)
        if not all(wrong and right for wrong, right in moves):
            return discard_draft(tournament, "those who belong in it have changed")
        give_seats_to_the_right(progress, draft, moves)
        if moves:
            where = draft.places_of([right for _, right in moves])
            note = note_on_draft(
                tournament,
                f"Who goes on has changed, and so has {draft.round.in_a_sentence}, at {where}. "
                "Print its lists and slips again, if you use them.",
            )
    return note if draft.contests else discard_draft(tournament, "no table had two players left")
