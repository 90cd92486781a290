"""What a tournament allows of voiding, restoring and reopening, and what an amendment upsets."""

from copy import copy
from uuid import UUID

from games.matches.voiding import check_not_replaced
from games.models import Correction, Match, Table
from games.tournaments.problems import RoundDepends, TableTaken, TournamentConflict
from games.tournaments.progress import Progress, Stage, scores_of, through
from games.tournaments.standings import by_points
from games.tournaments.tables import match_at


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
        raise TournamentConflict("Its round has been dropped. Record it as a new result.")
    if other := match_at(match.table):
        raise TableTaken(f"{other} stands at its table. Void or abandon that one first.")
    if match.seats.exclude(player__in=match.table.player_ids()).exists():
        raise TournamentConflict("Someone in it has been marked absent. Mark them present first.")


def amendment_warning(replacement: Match) -> str | None:
    """What the organiser should know about an amendment that has just been made."""
    logged = Correction.objects.filter(match=replacement.replaces_id, kind=Correction.Kind.AMEND)
    return logged.values_list("note", flat=True).first() or None


def log_what_it_upsets(replacement: Match) -> None:
    """Beside the amendment in the league's corrections, if a started round would have differed."""
    if (table := replacement.table) is None or replacement.replaces_id is None:
        return
    amended = Progress.of(table.round.tournament)
    if not (later := amended.depending_on(table.round.number)):
        return
    old = scores_of(Match.objects.filter(id=replacement.replaces_id), amended.entrant_of)
    before = copy(amended)
    before.scores = {**amended.scores, table.id: old[replacement.replaces_id]}
    for stage in later:
        if _drawn_from(before, stage) != _drawn_from(amended, stage):
            note = (
                f"{stage.round} would have been drawn differently with this result. "
                "It has started, so it stays as it is."
            )
            logged = Correction.objects.filter(match=replacement.replaces_id)
            Correction.objects.filter(id__in=logged.values("id")[:1]).update(note=note)
            return


def _drawn_from(progress: Progress, stage: Stage) -> object:
    earlier = progress.started[: stage.round.number - 1]
    if earlier[-1].round.knockout:
        return through(progress, earlier[-1])
    table, drawn = by_points(progress, earlier), set(stage.drawn)
    if not stage.round.knockout:
        return [(each.entrant, each.rank, each.points) for each in table if each.entrant in drawn]
    eligible = drawn.union(progress.active)
    return [each.entrant for each in table if each.entrant in eligible][: len(drawn)]
