"""Who goes on in a knockout."""

from games.tournaments.progress import Progress, Sitting, Stage
from games.tournaments.scores import mean_total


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
