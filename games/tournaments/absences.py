"""No-shows and walkouts: taking them off their tables, and putting back one who turns up."""

from collections.abc import Collection, Sequence
from uuid import UUID

from games.leagues.access import Actor, Power, may
from games.leagues.changes import changing
from games.matches.lobby.seat_changes import drop_no_shows
from games.matches.removals import take_out
from games.models import Match, Seat, Table, Tournament
from games.tournaments.changes import (
    check_not_over,
    check_not_stopped,
    discard_draft,
    publish,
    running,
)
from games.tournaments.problems import NO_SUCH_ROUND, RoundDepends, TableTaken, TournamentConflict
from games.tournaments.progress import Progress, Sitting, Stage
from players.core.problems import Invalid, NotFound


def mark_absent(tournament: Tournament, number: int, player_ids: Sequence[UUID], by: Actor) -> None:
    """They score nothing in this round, and are drawn in the next unless they withdraw."""
    with running(tournament, by, Power.KEEP_SCORE):
        check_not_over(tournament)
        progress = Progress.of(tournament)
        stage, absent = _named(progress, number, player_ids, by)
        for sitting in stage.sittings:
            if absent.intersection(sitting.table.present_ids):
                take_off_the_table(progress, sitting, absent)
        _give_up_byes(stage, absent)
        _publish(progress)


def mark_present(
    tournament: Tournament, number: int, player_ids: Sequence[UUID], by: Actor
) -> None:
    with running(tournament, by, Power.KEEP_SCORE):
        check_not_stopped(tournament)
        progress = Progress.of(tournament)
        stage, here = _named(progress, number, player_ids, by)
        for sitting in stage.sittings:
            table = sitting.table
            if here.intersection(table.absent_ids):
                if sitting.match_id:
                    raise TableTaken(f"{table} has a match without them. Abandon or amend it.")
                table.absent_ids = [each for each in table.absent_ids if each not in here]
                table.save(update_fields=["absent_ids"])
        _publish(progress)


def take_off_the_table(progress: Progress, sitting: Sitting, absent: Collection[int]) -> None:
    table = sitting.table
    if sitting.match_status not in (None, Match.Status.WAITING):
        raise TableTaken(
            f"The match at {table} has started. Remove their seat from it, or amend its result."
        )
    leaving = [each for each in table.present_ids if each in absent]
    table.absent_ids = [*table.absent_ids, *leaving]
    table.save(update_fields=["absent_ids"])
    # Taking off those at another table may have ended the tournament, and this match with it.
    if waiting := table.matches.filter(status=Match.Status.WAITING).first():
        drop_no_shows(waiting.id, progress.players(leaving))


def _named(
    progress: Progress, number: int, player_ids: Sequence[UUID], by: Actor
) -> tuple[Stage, set[int]]:
    stage = progress.stage(number)
    if stage.is_draft and not may(by, Power.MANAGE, progress.tournament.league_id):
        raise NotFound(NO_SUCH_ROUND)
    if stage.is_draft:
        raise TournamentConflict(f"{stage.round} is a draft. Start it, or withdraw them.")
    if later := progress.depending_on(number):
        raise RoundDepends(f"{later[0].round} was drawn from this one. Amend the result instead.")
    drawn = set(progress.players(stage.drawn))
    for index, player_id in enumerate(player_ids):
        if player_id not in drawn:
            raise Invalid.at("players", index, detail="Give someone who was drawn in this round.")
    return stage, {progress.entrant_of[each] for each in player_ids}


def _give_up_byes(stage: Stage, absent: set[int]) -> None:
    """A bye is kept as a table of one, from which they are absent."""
    drawn = stage.round
    for number, entrant in enumerate(sorted(absent & set(drawn.bye_ids)), len(stage.sittings) + 1):
        Table.objects.create(
            round=drawn, number=number, entrant_ids=[entrant], absent_ids=[entrant]
        )
        drawn.bye_ids.remove(entrant)
        drawn.save(update_fields=["bye_ids"])


def _publish(progress: Progress) -> None:
    if progress.next_waits_for_results:
        discard_draft(progress.tournament)
    publish(progress.tournament)


def remove_from_match(table: Table, player_id: UUID, by: Actor) -> None:
    """For an organiser, who holds no seat. A token goes through the match's own `remove`."""
    with changing(table.round.tournament.league_id, by, Power.ORGANISE):
        seats = Seat.objects.filter(match__table=table, match__status=Match.Status.PLAYING)
        if (seat := seats.filter(player=player_id, status=Seat.Status.IN).first()) is None:
            raise TournamentConflict("They are out of this table's match already.")
        take_out(seat.match_id, seat.number)
