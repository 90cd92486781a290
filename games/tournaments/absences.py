"""No-shows and walkouts: taking them off their tables, and putting back one who turns up."""

from collections.abc import Collection, Iterable, Sequence
from uuid import UUID

from games.leagues.access import Actor, Power, may
from games.matches.removals import take_out
from games.models import Correction, Seat, Table, Tournament
from games.tournaments import seats
from games.tournaments.changes import (
    changing_tournament,
    check_not_over,
    check_not_stopped,
    publish,
)
from games.tournaments.problems import NO_SUCH_ROUND, RoundDepends, TableTaken, TournamentConflict
from games.tournaments.progress import Progress, Sitting, Stage
from players.core.problems import Forbidden, Invalid, NotFound

Kind = Correction.Kind


def mark_absent(tournament: Tournament, number: int, player_ids: Sequence[UUID], by: Actor) -> None:
    """They score nothing in this round, and are drawn in the next unless they withdraw."""
    with changing_tournament(tournament, by, Power.KEEP_SCORE) as log:
        check_not_over(tournament)
        progress = Progress.of(tournament)
        stage, named = _named(progress, number, player_ids, by)
        absent = named.intersection(stage.present)
        check_not_own_opponent(progress, stage.sittings, absent, by)
        for sitting in stage.sittings:
            if sitting.has_begun and absent.intersection(sitting.table.present_ids):
                raise TableTaken(
                    f"The match at {sitting.table} has started. "
                    "Remove their seat from it, or amend its result."
                )
        seats.take_off(stage, absent)
        log(Kind.ABSENT, stage.round.in_a_sentence, players := progress.players(absent))
        seats.leave_waiting_matches([stage], players)
        seats.mend_draft(tournament)
        publish(tournament)


def mark_present(
    tournament: Tournament, number: int, player_ids: Sequence[UUID], by: Actor
) -> None:
    with changing_tournament(tournament, by, Power.KEEP_SCORE) as log:
        check_not_stopped(tournament)
        progress = Progress.of(tournament)
        stage, named = _named(progress, number, player_ids, by)
        back = named.difference(stage.present)
        for entrant in back:
            sitting = stage.sitting_of(entrant)
            assert sitting
            if sitting.match_id:
                raise TableTaken(f"{sitting.table} has a match without them. Abandon or amend it.")
            if not progress.has_room(sitting):
                raise TableTaken(f"{sitting.table} has been filled. A manager can reseat them.")
            seats.put_back(sitting.table, [entrant])
        log(Kind.PRESENT, stage.round.in_a_sentence, progress.players(back))
        seats.mend_draft(tournament)
        publish(tournament)


def seat_again_for_result(table: Table, player_ids: Collection[UUID]) -> None:
    """Someone may play on paper, withdraw and go home before the table's slip is handed in."""
    if not table.withdrawn_ids:
        return
    progress = Progress.of(table.round.tournament)
    back = [e for e in table.withdrawn_ids if progress.entrants[e].player_id in player_ids]
    if back:
        _check_nothing_depends(progress, table.round.number)
        seats.put_back(table, back)


def remove_from_match(table: Table, player_id: UUID, by: Actor) -> None:
    """For an organiser, who holds no seat. A token goes through the match's own `remove`."""
    with changing_tournament(table.round.tournament, by, Power.ORGANISE) as log:
        playing = Seat.objects.filter(match__table=table, match__status="playing")
        if (seat := playing.filter(player=player_id, status=Seat.Status.IN).first()) is None:
            raise TournamentConflict("They are out of this table's match already.")
        log(Kind.REMOVE_SEAT, table.round.in_a_sentence, [player_id])
        take_out(seat.match_id, seat.number)


def check_not_own_opponent(
    progress: Progress, sittings: Iterable[Sitting], leaving: Collection[int], by: Actor
) -> None:
    """Whoever is left alone at a table wins it, so nobody clears their own."""
    own = progress.entrant_of.get(by.player_id) if by.player_id else None
    for table in (sitting.table for sitting in sittings if not sitting.has_begun):
        if own in table.entrant_ids and any(e in leaving and e != own for e in table.present_ids):
            raise Forbidden(
                f"You were drawn at {table} yourself, so you cannot take an opponent off it. "
                "Ask an organiser, or a scorekeeper from another table."
            )


def _named(
    progress: Progress, number: int, player_ids: Sequence[UUID], by: Actor
) -> tuple[Stage, set[int]]:
    stage = progress.stage(number)
    if stage.is_draft and not may(by, Power.MANAGE, progress.tournament.league_id):
        raise NotFound(NO_SUCH_ROUND)
    if stage.is_draft:
        raise TournamentConflict(f"{stage.round} is a draft. Start it, or withdraw them.")
    _check_nothing_depends(progress, number)
    drawn = set(progress.players(stage.drawn))
    for index, player_id in enumerate(player_ids):
        if player_id not in drawn:
            raise Invalid.at("players", index, detail="Give someone who was drawn in this round.")
    return stage, {progress.entrant_of[each] for each in player_ids}


def _check_nothing_depends(progress: Progress, number: int) -> None:
    if later := progress.depending_on(number):
        raise RoundDepends(
            f"{later[0].round} was drawn from this one. Amend the result, or take that round back."
        )
