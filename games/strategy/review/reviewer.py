"""Following every seat's outlook through a match, and booking each change to its cause."""

from collections.abc import Sequence

from games.rules.events import Left, Rolled
from games.rules.replay import Played
from games.rules.threes.events import Kept
from games.rules.threes.options import ThreesRules
from games.rules.threes.state import State
from games.strategy.advice import Choice, best_first
from games.strategy.figures import tidy
from games.strategy.outlook import outlook
from games.strategy.pausing import with_pauses
from games.strategy.review import report
from games.strategy.review.account import NEGLIGIBLE, Account
from games.strategy.review.moves import Made, moves
from games.strategy.review.results import result


def review(rules: ThreesRules, steps: Sequence[Played]) -> report.Review:
    """`steps` are those that stand of a match that is over, as `replay` gives them."""
    reviewer = Reviewer(rules, steps[0].position.state)
    for made in with_pauses(moves(rules, steps)):
        reviewer.follow(made)
    return report.Review(
        unit="points" if rules.scoring == "total" else "chance",
        seats=[account.closed() for account in reviewer.accounts],
        rounds=reviewer.rounds,
    )


class Reviewer:
    def __init__(self, rules: ThreesRules, start: State) -> None:
        self.rules = rules
        self.accounts = [Account(seat) for seat in range(start.seat_count)]
        self.rounds: list[report.ReviewedRound] = []
        self.outlook: list[float] = []
        #: The keeps of the latest throw, best first.
        self.choices: list[Choice] = []
        self._begin_round(start)

    def follow(self, made: Made) -> None:
        if made.before.round == 0:
            self._begin_round(made.after)
            return
        outcome = result(self.rules, made)
        if made.after.phase == "keep":
            self.choices = best_first(self.rules, made.after)
        before = self.outlook
        self.outlook = outcome or outlook(self.rules, made.after, self.choices)
        changes = [now - then for now, then in zip(self.outlook, before, strict=True)]
        if isinstance(made.event, Rolled):
            self._book_throw(made, made.event, changes)
        elif isinstance(made.event, Kept):
            self._book_keep(made, made.event, changes)
        else:
            self._book_interruption(made, changes)

        if outcome:
            for account, figure in zip(self.accounts, outcome, strict=True):
                account.outcome += figure
            self._begin_round(made.after)
        elif made.after.round != made.before.round:
            self.rounds.append(report.ReviewedRound(made.after.round, True, self._shown(), []))

    def _begin_round(self, state: State) -> None:
        if state.round == 0 or state.phase == "over":
            return
        self.outlook = outlook(self.rules, state)
        self.rounds.append(report.ReviewedRound(state.round, False, self._shown(), []))
        for seat in state.order:
            self.accounts[seat].par += self.outlook[seat]
            self.accounts[seat].rounds += 1

    def _book_throw(self, made: Made, rolled: Rolled, changes: list[float]) -> None:
        for account, change in zip(self.accounts, changes, strict=True):
            account.luck += change
        luck = changes[rolled.seat]
        self.accounts[rolled.seat].own_luck += luck
        self.rounds[-1].steps.append(
            report.ReviewedThrow(made.number, self._shown(), rolled.seat, rolled.dice, tidy(luck))
        )

    def _book_keep(self, made: Made, kept: Kept, changes: list[float]) -> None:
        keeper, choices = self.accounts[kept.seat], self.choices
        for account, change in zip(self.accounts, changes, strict=True):
            if account is not keeper:
                account.gifts += change
        faces = tuple(sorted(kept.faces))
        chosen = next(choice for choice in choices if choice.faces == faces)
        cost = tidy(choices[0].worth - chosen.worth)
        keeper.skill -= cost
        keeper.choices += choices[0].worth - choices[-1].worth >= NEGLIGIBLE
        keeper.mistakes += cost >= NEGLIGIBLE
        best = choices[0].faces if cost else faces
        self.rounds[-1].steps.append(
            report.ReviewedKeep(
                made.number, self._shown(), kept.seat, faces, best, cost, made.timed_out
            )
        )

    def _book_interruption(self, made: Made, changes: list[float]) -> None:
        for account, change in zip(self.accounts, changes, strict=True):
            account.interruptions += change
        seat = made.event.seat if isinstance(made.event, Left) else None
        self.rounds[-1].steps.append(report.Interruption(made.number, self._shown(), seat))

    def _shown(self) -> report.Outlook:
        return tuple(tidy(figure, 6) for figure in self.outlook)
