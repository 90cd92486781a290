"""How the cache adds up the totals that standings are made from."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.msgpack import Decoder

from games.leagues.standings.records import Totals
from games.leagues.standings.results import Result
from games.leagues.standings.revisions import is_rewritten, late_reviews
from games.leagues.standings.scope import Scope

_decode = Decoder(Totals).decode


@dataclass(frozen=True)
class AddingTotals:
    scope: Scope

    @property
    def key(self) -> str:
        return self.scope.key

    def empty(self) -> Totals:
        return Totals(self.scope.with_history)

    def decode(self, stored: bytes) -> Totals:
        return _decode(stored)

    def resume(self, settled: Totals, kept_at: int, revision: int) -> bool:
        if not settled.last or is_rewritten(self.scope, settled.last, kept_at):
            return False
        for player_id, review in late_reviews(self.scope, settled.last, kept_at, revision):
            settled.record_of(player_id).reviews.add(review)
        return True

    def results_missing_from(self, total: Totals, revision: int) -> Iterator[Result]:
        return self.scope.results_after(total.last, revision)

    def add(self, total: Totals, result: Result) -> None:
        total.add(result, self.scope.calendar)
