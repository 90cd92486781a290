"""The review as part of a page: its seats, a chart of each round, and the costliest keeps."""

from collections.abc import Iterator
from heapq import nlargest
from math import floor
from typing import Any

import msgspec
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.matches.snapshots import read_match
from games.models import Match
from games.rules.value import Dice
from games.stats.charts import Axes, Frame
from games.stats.reviews.storage import has_review, review_json
from games.strategy.review_report import ReviewedKeep, ReviewedRound, ReviewedSeat, ReviewedThrow
from players.core.db.retries import give_back_the_connection
from players.core.pauses import with_pauses
from players.core.problems import Unavailable

FRAME = Frame(40, 330, 28, 158)
#: A keep is costly from two chances in a hundred, or half a point.
COSTLY = {"chance": 0.02, "points": 0.5}
#: By seat. They stay apart for colour-blind readers, on a light page and on a dark one.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#999933", "#888888")
MOST_CHARTS = 30
MOST_KEEPS = 10
#: By heading, the terms of a seat's review, which add up to its outcome.
TERMS = {
    "Par": "par",
    "+ Luck": "luck",
    "+ Skill": "skill",
    "+ Gifts": "gifts",
    "+ Interruptions": "interruptions",
    "= Outcome": "outcome",
}


class _StoredReview(msgspec.Struct):
    """A `Review` whose rounds are decoded one at a time, since a match may have thousands."""

    unit: str
    seats: list[ReviewedSeat]
    rounds: list[msgspec.Raw]


def review_panel(match: Match, names: list[str] | None = None) -> SafeString:
    """Empty if the match has no review. `names` are by seat, in place of the players' own."""
    snapshot = read_match(match.id)
    if not has_review(snapshot):
        return SafeString()
    try:
        review = msgspec.json.decode(review_json(snapshot, wait_seconds=0), type=_StoredReview)
    except Unavailable as not_yet:
        return format_html("<p>{}</p>", not_yet.detail)
    names = names or [seat.player.name if seat.player else "" for seat in snapshot.seats]
    give_back_the_connection()
    return render_to_string("reviews/panel.html", _Panel(review, names).context())


class _Panel:
    def __init__(self, review: _StoredReview, names: list[str]) -> None:
        self.review, self.names = review, names

    def context(self) -> dict[str, Any]:
        rounds, unit = self.review.rounds, self.review.unit
        costly = ((each, keep) for each in _decoded(rounds) for keep in _costly_keeps(each, unit))
        costliest = nlargest(MOST_KEEPS, costly, key=lambda found: found[1].cost)
        return {
            "in_points": unit == "points",
            "terms": TERMS,
            "seats": [
                {
                    **self._who(seat.seat),
                    "accuracy": "" if seat.accuracy is None else f"{seat.accuracy:.0%}",
                    "terms": [
                        (heading, f"{round(getattr(seat, term), 2) + 0.0:.2f}")
                        for heading, term in TERMS.items()
                    ],
                }
                for seat in self.review.seats
            ],
            "charts": [self._chart(each) for each in _decoded(rounds[-MOST_CHARTS:])],
            "some_left_out": len(rounds) > MOST_CHARTS,
            "keeps": [self._keep(*found) for found in costliest],
        }

    def _chart(self, played: ReviewedRound) -> dict[str, Any]:
        """Moves run from left to right, and higher is better."""
        outlooks = [played.outlook, *(step.outlook for step in played.steps)]
        if self.review.unit == "chance":
            axes = Axes(FRAME, [0, 0.5, 1], len(played.steps), "{:.0%}".format)
        else:
            worst = 10 * floor(min(map(min, outlooks)) / 10)
            axes = Axes(FRAME, [worst, worst / 2, 0], len(played.steps), lambda n: f"{abs(n):.0f}")
        costly = _costly_keeps(played, self.review.unit)
        return {
            "round": played,
            "axes": axes,
            "lines": [
                {**self._who(seat), "points": axes.line(enumerate(figures))}
                for seat, figures in enumerate(zip(*outlooks, strict=True))
                if any(figures)
            ],
            "rings": [
                {**self._keep(played, step), "x": axes.x(n), "y": axes.y(step.outlook[step.seat])}
                for n, step in enumerate(played.steps, 1)
                if isinstance(step, ReviewedKeep) and step in costly
            ],
        }

    def _keep(self, played: ReviewedRound, keep: ReviewedKeep) -> dict[str, Any]:
        throws = [s for s in played.steps if isinstance(s, ReviewedThrow) and s.event < keep.event]
        in_points = self.review.unit == "points"
        return {
            **self._who(keep.seat),
            "round": played.round,
            "throw": _spelled(throws[-1].dice),
            "faces": _spelled(keep.faces),
            "best": _spelled(keep.best),
            "cost": f"{keep.cost:.1f} points" if in_points else f"{keep.cost:.0%}",
        }

    def _who(self, seat: int) -> dict[str, str]:
        return {"name": self.names[seat], "colour": COLOURS[seat]}


def _costly_keeps(played: ReviewedRound, unit: str) -> list[ReviewedKeep]:
    return [s for s in played.steps if isinstance(s, ReviewedKeep) and s.cost >= COSTLY[unit]]


def _decoded(rounds: list[msgspec.Raw]) -> Iterator[ReviewedRound]:
    return (msgspec.json.decode(each, type=ReviewedRound) for each in with_pauses(rounds))


def _spelled(dice: Dice) -> str:
    return " ".join(map(str, dice))
