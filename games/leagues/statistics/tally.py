"""Adding a league's matches up into everything that its statistics are made from."""

import math
from collections.abc import Mapping
from datetime import datetime
from itertools import chain
from typing import Literal
from uuid import UUID

from msgspec import Struct, field
from msgspec.structs import astuple

from games.leagues.dice_fairness import SOURCES
from games.leagues.standings.records import Record, Totals
from games.leagues.standings.results import Placing, Result, by_place
from games.leagues.statistics.positions import Positions
from games.matches.paper_results import HIGHEST_TURN
from games.rules.threes.options import ThreesRules
from games.stats.season_points import Calendar
from games.stats.threes.logged_matches import (
    LoggedMatch,
    MatchFacts,
    PlayedRound,
    played_rounds,
)
from games.strategy.figures import tidy
from games.strategy.odds import odds

Unit = Literal["total", "turns", "wins", "rating", "chance", "points"]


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

    def add_turns_by(self, rules: ThreesRules, turns: int) -> None:
        options = (rules.zero_face, rules.must_keep_zeros)
        self.turns_by_rules[options] = self.turns_by_rules.get(options, 0) + turns

    def perfect_counts(self) -> list[float]:
        """`total_counts` as the play with the least mean total expects them, by the same rules."""
        counts = [0.0] * len(self.total_counts)
        for (zero_face, must_keep), turns in self.turns_by_rules.items():
            spread = odds(ThreesRules(zero_face=zero_face, must_keep_zeros=must_keep)).best_spread
            counts = [count + turns * share for count, share in zip(counts, spread, strict=True)]
        return counts

    def _sum(self, power: int) -> int:
        return int(sum(total**power * count for total, count in enumerate(self.total_counts)))


class LeagueRecord(Struct, frozen=True):
    """`player` holds it, and set it in `match`. `opponent` is the one beaten in an upset."""

    player: UUID
    name: str
    match: UUID
    played_at: datetime
    value: float
    unit: Unit
    opponent: UUID | None


class LeagueRecords(Struct, frozen=True):
    """Each is null until somebody sets it, and stays with them until it is beaten.

    `best_turn` is the lowest total, in the fewest rolls. `most_perfect_zeros` is a player's count
    of turns that totalled 0, and `longest_streak` of wins in a row. `biggest_upset` is by how much
    a winner was rated below someone they beat. The last two are a seat's `luck` in a match's
    review: in marks or lives (`chance`), or in `points` if only sums have been played.
    """

    best_turn: LeagueRecord | None = None
    most_perfect_zeros: LeagueRecord | None = None
    longest_streak: LeagueRecord | None = None
    biggest_upset: LeagueRecord | None = None
    luckiest_match: LeagueRecord | None = None
    unluckiest_match: LeagueRecord | None = None


class HeldRecord(Struct, frozen=True, array_like=True, gc=False):
    #: More is better.
    score: tuple[float, ...]
    player: UUID
    match: UUID
    played_at: datetime
    value: int | float
    unit: Unit
    opponent: UUID | None


class RecordBook(Struct):
    held: dict[str, HeldRecord] = {}

    def offer(
        self,
        record: str,
        score: tuple[float, ...],
        value: float,
        unit: Unit,
        match: MatchFacts,
        seat: int,
        opponent: UUID | None = None,
    ) -> None:
        if record not in self.held or score > self.held[record].score:
            setter = match.players[seat], match.id, match.played_at
            self.held[record] = HeldRecord(score, *setter, value, unit, opponent)

    def records(self, names: Mapping[UUID, str]) -> LeagueRecords:
        return LeagueRecords(
            **{
                record: LeagueRecord(held.player, names[held.player], *astuple(held)[2:])
                for record, held in self.held.items()
                if held.player in names
            }
        )


#: Statistics have no points, so they add each result up as a friendly.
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
        facts = match.facts
        careers = [self._career_of(id) for id in facts.players]
        seats = zip(facts.players, facts.places, facts.reviews, strict=True)
        placings = [Placing(player, place, review=review) for player, place, review in seats]
        if facts.dice == "reported":
            for number, total, turns in match.paper_totals():
                placings[number].add(total, turns)
        else:
            self._add_play(match, placings, careers)
            self._offer_luck(facts)
        self._add_result(facts, placings, careers)

    def _career_of(self, player_id: UUID) -> Career:
        return self.careers.get(player_id) or self.careers.setdefault(player_id, Career())

    def _add_play(self, match: LoggedMatch, placings: list[Placing], careers: list[Career]) -> None:
        facts, rules, thrown = match.facts, match.rules, [bytearray() for _ in careers]
        for played in played_rounds(match, {}):
            for throw in played.throws:
                thrown[throw.seat].extend(throw.dice)
            if played.number:
                self._add_round(facts, played, placings, careers)
                self.positions.add(rules, played)
        of_source = self.faces.setdefault(facts.dice, [0] * 6)
        for career, placing, dice in zip(careers, placings, thrown, strict=True):
            career.add_turns_by(rules, placing.turns)
            for index, count in enumerate(map(dice.count, range(1, 7))):
                career.face_counts[index] += count
                of_source[index] += count

    def _add_result(
        self, facts: MatchFacts, placings: list[Placing], careers: list[Career]
    ) -> None:
        """`placings` and `careers` are by seat."""
        records = [self.totals.record_of(id) for id in facts.players]
        self._offer_upsets(facts, records)
        result = Result(
            facts.id, facts.played_at, facts.created_at, by_place(placings), ranked=False
        )
        self.totals.add(result, NO_SEASONS)
        for seat, (placing, career) in enumerate(zip(placings, careers, strict=True)):
            rating = records[seat].rating
            table = placing.place, len(placings)
            totals = placing.turns, placing.total
            career.add_match(Appearance(facts.id, facts.played_at, *table, rating, *totals))
            if (wins := career.streak) > 0:
                self.book.offer("longest_streak", (wins,), wins, "wins", facts, seat)

    def _add_round(
        self, facts: MatchFacts, played: PlayedRound, placings: list[Placing], careers: list[Career]
    ) -> None:
        for seat in played.winners:
            careers[seat].rounds_won += 1
        for seat in chain.from_iterable(played.roll_offs):
            careers[seat].roll_offs += 1
        for turn in played.turns:
            seat, total, career = turn.seat, turn.total, careers[turn.seat]
            placings[seat].add(total)
            career.total_counts[total] += 1
            career.moons += turn.moon
            self.book.offer("best_turn", (-total, -turn.rolls), total, "total", facts, seat)
            if total == 0:
                zeros = career.total_counts[0]
                self.book.offer("most_perfect_zeros", (zeros,), zeros, "turns", facts, seat)

    def _offer_upsets(self, facts: MatchFacts, records: list[Record]) -> None:
        """By the ratings before the match."""
        ratings = [record.rating for record in records]
        winners = [number for number, place in enumerate(facts.places) if place == 1]
        for winner in winners:
            for beaten, place, rating in zip(facts.players, facts.places, ratings, strict=True):
                if place > 1 and rating > ratings[winner]:
                    gap = tidy(rating - ratings[winner], 2)
                    self.book.offer("biggest_upset", (gap,), gap, "rating", facts, winner, beaten)

    def _offer_luck(self, facts: MatchFacts) -> None:
        """Points cannot be compared with marks, so they hold a record only until a mark does."""
        for seat, review in enumerate(facts.reviews):
            if review:
                unit: Unit = "points" if review.in_points else "chance"
                luck, rank = float(review.luck), int(not review.in_points)
                self.book.offer("luckiest_match", (rank, luck), luck, unit, facts, seat)
                self.book.offer("unluckiest_match", (rank, -luck), luck, unit, facts, seat)
