"""Adding a league's matches up into everything that its statistics are made from."""

import math
from datetime import datetime
from decimal import Decimal
from uuid import UUID

from msgspec import Struct, field

from games.leagues.dice_fairness import SOURCES
from games.leagues.standings.records import Totals
from games.leagues.standings.results import Placing, Result, Reviewed
from games.leagues.statistics.positions import Positions
from games.leagues.statistics.record_book import Feat, RecordBook, Unit
from games.matches.paper_results import HIGHEST_TURN
from games.rules.threes.options import ThreesRules
from games.stats.season_points import Calendar
from games.stats.threes.logged_matches import (
    LoggedMatch,
    MatchFacts,
    PlayedRound,
    ReviewFigures,
    played_rounds,
    stored_figures,
)
from games.strategy.figures import tidy
from games.strategy.odds import odds


class Appearance(Struct, array_like=True, gc=False):
    """One of a player's matches."""

    match: UUID
    played_at: datetime
    place: int
    seats: int
    #: Afterwards.
    rating: float
    #: With those from paper.
    turns: int
    sum_of_totals: int


class Career(Struct, array_like=True, gc=False):
    """What statistics know of a player beyond their `Record`. Its turns are those with rolls."""

    rounds_won: int = 0
    roll_offs: int = 0
    moons: int = 0
    total_counts: list[int] = field(default_factory=lambda: [0] * (HIGHEST_TURN + 1))
    face_counts: list[int] = field(default_factory=lambda: [0] * 6)
    #: Wins in a row up to now, or losses in a row as a number below zero.
    streak: int = 0
    longest_wins: int = 0
    longest_losses: int = 0
    #: By the two options that change what perfect play scores: `zero_face`, `must_keep_zeros`.
    turns_by_rules: dict[tuple[int, bool], int] = {}
    appearances: list[Appearance] = []

    @property
    def turns(self) -> int:
        return sum(self.total_counts)

    @property
    def best_total(self) -> int | None:
        return next((total for total, count in enumerate(self.total_counts) if count), None)

    @property
    def total_deviation(self) -> float | None:
        turns = self.turns
        return math.sqrt(turns * self._sum(2) - self._sum(1) ** 2) / turns if turns else None

    def add_match(self, appearance: Appearance) -> None:
        self.appearances.append(appearance)
        self.streak = max(self.streak, 0) + 1 if appearance.place == 1 else min(self.streak, 0) - 1
        self.longest_wins = max(self.longest_wins, self.streak)
        self.longest_losses = max(self.longest_losses, -self.streak)

    def add_turn(self, total: int, moon: bool, rules: ThreesRules) -> None:
        self.total_counts[total] += 1
        self.moons += moon
        options = (rules.zero_face, rules.must_keep_zeros)
        self.turns_by_rules[options] = self.turns_by_rules.get(options, 0) + 1

    def perfect_counts(self) -> list[float]:
        """`total_counts` as the play with the least mean total expects them, by the same rules."""
        counts = [0.0] * len(self.total_counts)
        for (zero_face, must_keep), turns in self.turns_by_rules.items():
            spread = odds(ThreesRules(zero_face=zero_face, must_keep_zeros=must_keep)).best_spread
            counts = [count + turns * share for count, share in zip(counts, spread, strict=True)]
        return counts

    def _sum(self, power: int) -> int:
        return int(sum(total**power * count for total, count in enumerate(self.total_counts)))


#: Statistics have no points.
NO_SEASONS = Calendar(())


class Tally(Struct):
    """Numbers by player id, and no names."""

    #: Matches, wins, ratings, head to head and form, added up exactly as for the standings.
    totals: Totals = field(default_factory=Totals)
    careers: dict[UUID, Career] = {}
    positions: Positions = field(default_factory=Positions)
    book: RecordBook = field(default_factory=RecordBook)
    #: By the dice's source, for the faces from 1 to 6.
    faces: dict[str, list[int]] = field(default_factory=lambda: {s: [0] * 6 for s in SOURCES})

    def add(self, match: LoggedMatch) -> None:
        """The next match in the order of play."""
        facts, rules, review = match.facts, match.rules, stored_figures(match)
        for seat in facts.seats:
            if seat.player_id not in self.careers:
                self.careers[seat.player_id] = Career()
        careers = [self.careers[seat.player_id] for seat in facts.seats]
        placings = _placings(facts, review)
        # With sums, a roll-off for the match is reviewed under the last round's number.
        outlooks = {each.round: each.outlook for each in review.rounds[::-1]} if review else {}
        for played in played_rounds(match, None):
            self._add_throws(facts, played, careers)
            if played.number:
                self._add_round(facts, rules, played, careers)
                self.positions.add(rules.scoring, played, outlooks.get(played.number))
                for turn in played.turns:
                    placings[turn.seat].add(turn.total)
        for number, total, turns in match.paper_totals():
            placings[number].add(total, turns)
        self._add_result(facts, placings, careers)
        if review:
            self._offer_luck(facts, review)

    def _add_result(
        self, facts: MatchFacts, placings: list[Placing], careers: list[Career]
    ) -> None:
        """`placings` and `careers` are by seat."""
        self._offer_upsets(facts)
        by_place = sorted(placings, key=lambda placing: placing.place)
        result = Result(facts.id, facts.played_at, facts.created_at, by_place)
        self.totals.add(result, NO_SEASONS)
        for seat, (placing, career) in enumerate(zip(placings, careers, strict=True)):
            rating = self.totals.records[placing.player_id].rating
            table = placing.place, len(placings)
            totals = placing.turns, sum(placing.totals)
            career.add_match(Appearance(facts.id, facts.played_at, *table, rating, *totals))
            if (wins := career.streak) > 0:
                self.book.offer("longest_streak", Feat((wins,), wins, "wins"), facts, seat)

    def _add_throws(self, facts: MatchFacts, played: PlayedRound, careers: list[Career]) -> None:
        of_source = self.faces.setdefault(facts.dice, [0] * 6)
        for seat, dice in played.throws:
            own = careers[seat].face_counts
            for face in dice:
                own[face - 1] += 1
                of_source[face - 1] += 1

    def _add_round(
        self, facts: MatchFacts, rules: ThreesRules, played: PlayedRound, careers: list[Career]
    ) -> None:
        for seat in played.winners:
            careers[seat].rounds_won += 1
        for seat in (seat for tied in played.roll_offs for seat in tied):
            careers[seat].roll_offs += 1
        for turn in played.turns:
            careers[turn.seat].add_turn(turn.total, turn.moon, rules)
            best = Feat((-turn.total, -turn.rolls), turn.total, "total")
            self.book.offer("best_turn", best, facts, turn.seat)
            if turn.total == 0:
                zeros = careers[turn.seat].total_counts[0]
                most = Feat((zeros,), zeros, "turns")
                self.book.offer("most_perfect_zeros", most, facts, turn.seat)

    def _offer_upsets(self, facts: MatchFacts) -> None:
        """By the ratings before the match."""
        ratings = [self.totals.record_of(seat.player_id).rating for seat in facts.seats]
        winners = [number for number, seat in enumerate(facts.seats) if seat.place == 1]
        for winner in winners:
            for beaten, rating in zip(facts.seats, ratings, strict=True):
                if beaten.place > 1 and (gap := tidy(rating - ratings[winner], 2)) > 0:
                    upset = Feat((gap,), gap, "rating", beaten.player_id)
                    self.book.offer("biggest_upset", upset, facts, winner)

    def _offer_luck(self, facts: MatchFacts, review: ReviewFigures) -> None:
        # Points cannot be compared with marks, so they hold these records only until a mark does.
        unit: Unit = "points" if review.unit == "points" else "chance"
        for seat in review.seats:
            for record, sign in (("luckiest_match", 1), ("unluckiest_match", -1)):
                feat = Feat((int(unit == "chance"), sign * seat.luck), seat.luck, unit)
                self.book.offer(record, feat, facts, seat.seat)


def _placings(facts: MatchFacts, review: ReviewFigures | None) -> list[Placing]:
    """By seat, with no totals yet."""
    placings = [Placing(seat.player_id, seat.name, seat.place) for seat in facts.seats]
    if review:
        for each in review.seats:
            sums = Decimal(str(each.luck)), each.rounds, each.choices, each.mistakes
            placings[each.seat].review = Reviewed(review.unit == "points", *sums)
    return placings
