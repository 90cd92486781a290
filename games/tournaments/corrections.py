"""What a tournament allows of voiding, restoring and reopening, and what an amendment moves."""

from collections.abc import Iterator
from copy import copy
from uuid import UUID

from games.matches.voiding import check_not_replaced
from games.models import Correction, Match, Table
from games.tournaments import seats
from games.tournaments.changes import announce
from games.tournaments.problems import RoundDepends, TableTaken, TournamentConflict
from games.tournaments.progress import Progress, Stage, scores_of
from games.tournaments.seats import Misplaced
from games.tournaments.standings import by_points
from games.tournaments.tables import match_at
from players.names import isolated


def check_may_take_back(match_id: UUID) -> None:
    """Before a result is voided or reopened."""
    standing = Table.objects.filter(
        matches__id=match_id, matches__voided=False, matches__status=Match.Status.FINISHED
    )
    table = standing.first()
    if table and (later := Progress.of(table.round.tournament).depending_on(table.round.number)):
        raise RoundDepends(
            f"{later[0].round} was drawn from this result, and has started. Amend it instead."
        )


def check_may_restore(match_id: UUID) -> None:
    match = Match.objects.filter(id=match_id, voided=True).exclude(tournament=None).first()
    if match is None:
        return
    check_not_replaced(match)
    if match.table is None:
        raise TournamentConflict("Its table is no longer in the draw. Record it as a new result.")
    if other := match_at(match.table):
        raise TableTaken(f"{other} stands at its table. Void or abandon that one first.")
    if match.seats.exclude(player__in=match.table.player_ids()).exists():
        raise TournamentConflict(
            "Someone in it is no longer at its table. Mark them present, or reseat them, first."
        )


def amendment_warning(replacement: Match) -> str | None:
    """What the organiser should know about an amendment that has just been made."""
    logged = _line_in_the_log(replacement)
    return (logged and logged.note) or None


def follow_amendment(replacement: Match) -> list[str]:
    """Seat whoever now goes on in the rounds that have started. It gives the warnings."""
    if (table := replacement.table) is None or replacement.replaces_id is None:
        return []
    amended = Progress.of(table.round.tournament)
    if not (later := amended.depending_on(table.round.number)):
        return []
    old = scores_of(Match.objects.filter(id=replacement.replaces_id), amended.entrant_of)
    before = copy(amended)
    before.scores = {**amended.scores, table.id: old[replacement.replaces_id]}
    swiss = (stage for stage in later if not stage.round.knockout)
    warnings = [
        f"{stage.round} would have been drawn differently with this result. It has started, so it "
        "stays as it is, but you can reseat its tables that have no match."
        for stage in swiss
        if _paired_by(before, stage) != _paired_by(amended, stage)
    ][:1]
    if stage := next((stage for stage in later if stage.round.knockout), None):
        # Only what this amendment changes is acted on: a manager may have chosen the rest.
        known = seats.misplaced_in(before, stage)
        extras = [wrong for wrong, right in known if wrong and not right]
        moves = [each for each in seats.misplaced_in(amended, stage, extras) if each not in known]
        warnings += _reseat(amended, stage, moves, replacement)
    return warnings


def warn_of_amendment(replacement: Match, warnings: list[str]) -> None:
    """Beside the amendment in the league's corrections."""
    if any(warnings) and (logged := _line_in_the_log(replacement)):
        logged.note = " ".join(dict.fromkeys(filter(None, [logged.note, *warnings])))
        logged.save(update_fields=["note"])


def obstacle_to(progress: Progress, stage: Stage, move: Misplaced) -> str | None:
    """Why the right player cannot simply take the wrong one's seat, and what to do about it."""
    name = stage.round.in_a_sentence
    if move.wrong is None:
        return f"Someone who now goes on has no seat in {name}. Reseat that round, or take it back."
    if move.right is None:
        return f"Someone who no longer goes on has a seat in {name}. Mark them absent from it."
    for later in progress.stages[stage.round.number - 1 :]:
        sitting = later.sitting_of(move.wrong)
        depending = progress.depending_on(later.round.number)
        first = f"Take back the rounds after {later.round.in_a_sentence}" if depending else ""
        if sitting and sitting.match_id:
            void = f"{first}, void" if first else "Void"
            return (
                f"The player who no longer goes on has a match in {later.round.in_a_sentence}. "
                f"{void} or abandon that match, and then reseat {name}."
            )
        if sitting and move.wrong in sitting.table.absent_ids and depending:
            return (
                f"{later.round} was drawn with someone who no longer goes on, and who did not "
                f"play in it. {first}, and then reseat {name}."
            )
    return None


def _reseat(
    progress: Progress, stage: Stage, moves: list[Misplaced], replacement: Match
) -> Iterator[str]:
    tournament, possible = progress.tournament, []
    for move in moves:
        if obstacle := obstacle_to(progress, stage, move):
            yield obstacle
            continue
        possible.append(move)
        if move.right not in progress.active:
            yield "Someone who now goes on has withdrawn. Check them in again if they will play."
    seats.give_seats_to_the_right(progress, stage, possible)
    if possible and (logged := _line_in_the_log(replacement)):
        where = f"{stage.round.in_a_sentence}, {stage.places_of([m.right for m in possible])}"
        Correction.objects.create(
            league_id=tournament.league_id,
            kind=Correction.Kind.RESEAT,
            by=logged.by,
            by_player_id=logged.by_player_id,
            note=f"{isolated(tournament.name)}, {where}, by the amendment.",
        )
        announce(tournament)


def _line_in_the_log(replacement: Match) -> Correction | None:
    amended = Correction.objects.filter(match=replacement.replaces_id, kind=Correction.Kind.AMEND)
    return amended.first()


def _paired_by(progress: Progress, stage: Stage) -> list[tuple[int, int, int]]:
    table, drawn = by_points(progress, progress.started[: stage.round.number - 1]), set(stage.drawn)
    return [(each.entrant, each.rank, each.points) for each in table if each.entrant in drawn]
