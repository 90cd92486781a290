"""What statistics take from a match's review."""

import zlib
from uuid import UUID

from django.db.models import QuerySet
from msgspec import Struct
from msgspec.json import Decoder

from games.models import Match, MatchReview
from games.reviews.storing import MOST_EVENTS_IN_A_REQUEST, has_review, review_json
from games.rules.replay import Mismatch
from games.snapshots.reading import read_match
from games.stats.threes.logged_matches import LoggedMatch
from games.strategy.review.report import ReviewedSeat


class StepFigures(Struct, gc=False):
    event: int
    luck: float = 0
    cost: float = 0


class RoundFigures(Struct, gc=False):
    round: int
    outlook: tuple[float, ...]
    steps: list[StepFigures]


class ReviewFigures(Struct):
    """The parts of a `Review` that are added up."""

    unit: str
    seats: list[ReviewedSeat]
    rounds: list[RoundFigures]


_figures = Decoder(ReviewFigures).decode


def stored_figures(match: LoggedMatch) -> ReviewFigures | None:
    return _figures(zlib.decompress(match.review)) if match.review else None


def figures_of(match: LoggedMatch) -> ReviewFigures | None:
    """A review that the job process has not reached is made here, unless its match is very long."""
    facts = match.facts
    if match.review or facts.dice == Match.Dice.REPORTED:
        return stored_figures(match)
    document = review_now(facts.id) if facts.version <= MOST_EVENTS_IN_A_REQUEST else None
    return _figures(document) if document else None


def awaiting_review(matches: QuerySet[Match]) -> list[UUID]:
    """Those that are short enough to be reviewed while somebody waits."""
    short = matches.filter(version__lte=MOST_EVENTS_IN_A_REQUEST)
    due = MatchReview.objects.filter(due=True, match__in=short)
    return list(due.values_list("match", flat=True))


def review_now(match_id: UUID) -> bytes | None:
    """It is stored too. None if the match cannot be replayed, which the job process reports."""
    snapshot = read_match(match_id)
    try:
        return review_json(snapshot) if has_review(snapshot) else None
    except Mismatch:
        return None
