"""Following every seat's outlook through a match, and booking each change to its cause."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.rules.events import Abandoned, Event, Left, Log, Rolled, TimedOut
from games.rules.replay import Played
from games.rules.threes.events import Kept, RollOff, ThreesRoundEnded, ThreesTurnEnded
from games.rules.threes.game import Threes
from games.rules.threes.options import ThreesRules
from games.rules.threes.state import State
from games.strategy import review_report as report
from games.strategy.advice import Choice, best_first
from games.strategy.figures import accuracy, tidy
from games.strategy.outlook import outlook
from players.core.pauses import with_pauses

#: A keep that gives away less than this is as good as the best.
NEGLIGIBLE = 1e-6
THREES = Threes()


def review(rules: ThreesRules, steps: Sequence[Played]) -> report.Review:
    """Review a match that is over, from its replayed steps without any that were undone."""
    reviewer = Reviewer(rules, steps[0].position.state)
    for played in with_pauses(moves(rules, steps)):
        reviewer.follow(played)
    return report.Review(
        unit="points" if rules.scoring == "total" else "chance",
        seats=[ledger.as_reviewed() for ledger in reviewer.ledgers],
        rounds=reviewer.rounds,
    )


@dataclass(slots=True)
class Ledger:
    """One seat's running figures."""

    seat: int
    outcome: float = 0
    par: float = 0
    luck: float = 0
    own_luck: float = 0
    skill: float = 0
    gifts: float = 0
    interruptions: float = 0
    rounds: int = 0
    choices: int = 0
    mistakes: int = 0

    def as_reviewed(self) -> report.ReviewedSeat:
        return report.ReviewedSeat(
            seat=self.seat,
            outcome=tidy(self.outcome),
            par=tidy(self.par),
            luck=tidy(self.luck),
            own_luck=tidy(self.own_luck),
            skill=tidy(self.skill),
            gifts=tidy(self.gifts),
            interruptions=tidy(self.interruptions),
            rounds=self.rounds,
            choices=self.choices,
            mistakes=self.mistakes,
            accuracy=accuracy(self.choices, self.mistakes),
        )


class PlayedMove(NamedTuple):
    number: int
    event: Event
    timed_out: bool
    before: State
    after: State
    #: The events that the move caused, such as the end of the round.
    log: Log


def moves(rules: ThreesRules, steps: Sequence[Played]) -> Iterator[PlayedMove]:
    """Rolls, keeps and leaves, and last the abandoning of the match if it came to that."""
    state: State = steps[0].position.state
    for step in steps[1:]:
        timed_out = isinstance(step.events[0], TimedOut)
        for number, event in enumerate(step.events, step.first):
            log: Log = []
            if isinstance(event, Rolled):
                after = THREES.throw(rules, state, event, log)
            elif isinstance(step.events[-1], Abandoned):
                # A table that its last person leaves is abandoned as it stands, with no judging.
                yield PlayedMove(number, event, timed_out, state, step.position.state, log)
                return
            elif move := event.as_move():
                after = THREES.apply(rules, state, *move, log)
            else:
                continue
            yield PlayedMove(number, event, timed_out, state, after, log)
            state = after


def outcome_of(rules: ThreesRules, played: PlayedMove) -> list[float] | None:
    """Each seat's outcome of the round, or None if the round goes on or is to be replayed."""
    ended = next((event for event in played.log if isinstance(event, ThreesRoundEnded)), None)
    if rules.scoring == "total":
        if ended or any(isinstance(event, RollOff) for event in played.log):
            return _minus_totals(played)
        return [0.0] * played.after.seat_count if played.after.phase == "over" else None

    winners, losers = (ended.winners, ended.losers) if ended else ((), ())
    if not winners and not losers and played.after.phase != "over":
        return None
    unharmed = set(played.before.seats_in) - {*losers, *played.after.left}
    did_well = unharmed if rules.scoring == "lives" else set(winners)
    return [float(seat in did_well) for seat in range(played.after.seat_count)]


def _minus_totals(played: PlayedMove) -> list[float]:
    last = {
        event.seat: event.counts_as for event in played.log if isinstance(event, ThreesTurnEnded)
    }
    return [
        0.0 if seat in played.after.left else -float(last.get(seat, total or 0))
        for seat, total in enumerate(played.before.totals)
    ]


class Reviewer:
    def __init__(self, rules: ThreesRules, start: State) -> None:
        self.rules = rules
        self.ledgers = [Ledger(seat) for seat in range(start.seat_count)]
        self.rounds: list[report.ReviewedRound] = []
        self.outlook: list[float] = []
        #: The keeps of the latest throw, best first.
        self.choices: list[Choice] = []
        self._begin_round(start)

    def follow(self, played: PlayedMove) -> None:
        if played.before.round == 0:
            self._begin_round(played.after)
            return
        outcome = outcome_of(self.rules, played)
        if played.after.phase == "keep":
            self.choices = best_first(self.rules, played.after)
        before = self.outlook
        self.outlook = outcome or outlook(self.rules, played.after, self.choices)
        changes = [now - then for now, then in zip(self.outlook, before, strict=True)]
        if isinstance(played.event, Rolled):
            self._book_throw(played, played.event, changes)
        elif isinstance(played.event, Kept):
            self._book_keep(played, played.event, changes)
        else:
            self._book_interruption(played, changes)

        if outcome:
            for ledger, figure in zip(self.ledgers, outcome, strict=True):
                ledger.outcome += figure
            self._begin_round(played.after)
        elif played.after.round != played.before.round:
            self.rounds.append(report.ReviewedRound(played.after.round, True, self._shown(), []))

    def _begin_round(self, state: State) -> None:
        if state.round == 0 or state.phase == "over":
            return
        self.outlook = outlook(self.rules, state)
        self.rounds.append(report.ReviewedRound(state.round, False, self._shown(), []))
        for seat in state.order:
            self.ledgers[seat].par += self.outlook[seat]
            self.ledgers[seat].rounds += 1

    def _book_throw(self, played: PlayedMove, rolled: Rolled, changes: list[float]) -> None:
        for ledger, change in zip(self.ledgers, changes, strict=True):
            ledger.luck += change
        luck = changes[rolled.seat]
        self.ledgers[rolled.seat].own_luck += luck
        self.rounds[-1].steps.append(
            report.ReviewedThrow(played.number, self._shown(), rolled.seat, rolled.dice, tidy(luck))
        )

    def _book_keep(self, played: PlayedMove, kept: Kept, changes: list[float]) -> None:
        keeper, choices = self.ledgers[kept.seat], self.choices
        for ledger, change in zip(self.ledgers, changes, strict=True):
            if ledger is not keeper:
                ledger.gifts += change
        faces = tuple(sorted(kept.faces))
        chosen = next(choice for choice in choices if choice.faces == faces)
        cost = tidy(choices[0].worth - chosen.worth)
        keeper.skill -= cost
        keeper.choices += choices[0].worth - choices[-1].worth >= NEGLIGIBLE
        keeper.mistakes += cost >= NEGLIGIBLE
        best = choices[0].faces if cost else faces
        self.rounds[-1].steps.append(
            report.ReviewedKeep(
                played.number, self._shown(), kept.seat, faces, best, cost, played.timed_out
            )
        )

    def _book_interruption(self, played: PlayedMove, changes: list[float]) -> None:
        for ledger, change in zip(self.ledgers, changes, strict=True):
            ledger.interruptions += change
        seat = played.event.seat if isinstance(played.event, Left) else None
        self.rounds[-1].steps.append(report.Interruption(played.number, self._shown(), seat))

    def _shown(self) -> report.Outlook:
        return tuple(tidy(figure, 6) for figure in self.outlook)
