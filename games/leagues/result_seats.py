"""The seats of a result: who may sit in a new one, and who sat in one that is stored."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self
from uuid import UUID

from django.db.models import QuerySet

from games.matches.paper_results import PaperSeat, SeatResult, seat_fault
from games.matches.weekly_caps import Places
from games.models import Entrant, League, Match, Membership, Seat, Table, Variant
from games.rules.places import places_by, places_fault
from players.core.problems import Invalid

Status = Membership.Status
#: The membership under which each player sat, which a merge since then has not changed.
Seated = Mapping[UUID, int]


class MemberRow(NamedTuple):
    player_id: UUID
    status: str
    merged_into_id: int | None
    erased_at: object


@dataclass(frozen=True)
class Members:
    """Members as they are now, whatever the caller's copies of them say."""

    source: QuerySet[Membership]
    entries: dict[int, MemberRow]
    #: For an import, in which anyone who was ever a member may sit.
    is_historic: bool

    @classmethod
    def of(cls, league: League, seats: Sequence[SeatResult], is_historic: bool) -> Self:
        source = league.memberships.people()
        if not is_historic:
            source = source.filter(id__in=[seat.member.id for seat in seats])
        return cls(source, _read(source), is_historic)

    def has_changed(self) -> bool:
        return not self.entries.items() <= _read(self.source).items()

    def player_of(self, member: Membership, seated_before: Seated) -> UUID | None:
        """None if they may not sit. Whoever played stays, though suspended or erased since."""
        entry = self.entries.get(member.id)
        while entry and self.is_historic and entry.merged_into_id:
            entry = self.entries[entry.merged_into_id]
        if entry is None or entry.status == Status.PENDING:
            return None
        can_play = entry.status == Status.ACTIVE and not entry.erased_at
        may_sit = can_play or self.is_historic or entry.player_id in seated_before
        return entry.player_id if may_sit else None


def _read(members: QuerySet[Membership]) -> dict[int, MemberRow]:
    rows = members.values_list("id", "player", "status", "merged_into", "player__erased_at")
    return {id: MemberRow._make(entry) for id, *entry in rows}


def checked_seats(
    variant: Variant,
    results: Sequence[SeatResult],
    members: Members,
    table: Table | None,
    seated_before: Seated | None,
) -> list[PaperSeat]:
    """With places normalised, and at a table, in the order of its draw.

    `seated_before` is given for an amendment, whose players keep the memberships they sat under.
    """
    game, before = variant.played_as, seated_before or {}
    places = places_by([each.place for each in results])
    seats: dict[UUID, PaperSeat] = {}
    for number, (each, place) in enumerate(zip(results, places, strict=True)):
        if (player := members.player_of(each.member, before)) is None:
            raise Invalid.at("results", number, "player", detail="Give an active member.")
        if player in seats:
            detail = f"{each.member} is in this result already."
            raise Invalid.at("results", number, "player", detail=detail)
        if each.place < 1:
            raise Invalid.at("results", number, "place", detail="Places count from 1.")
        if wrong := seat_fault(each.total, each.turns):
            raise Invalid.at("results", number, wrong[0], detail=wrong[1])
        membership = before.get(player, each.member.id)
        seats[player] = PaperSeat(membership, player, place, each.total, each.turns)
    order = _in_the_draws_order(table, results, bool(before)) if table else list(seats)
    if not game.has_winner:
        raise Invalid.at("results", detail=f"{game.name} has no winner, so no result to enter.")
    if len(seats) not in game.seats:
        detail = f"{game.name} takes {game.seats[0]} to {game.seats[-1]} players."
        raise Invalid.at("results", detail=detail)
    if fault := places_fault(places):
        raise Invalid.at("results", detail=fault)
    return [seats[player] for player in order]


def _in_the_draws_order(
    table: Table, results: Sequence[SeatResult], absent_too: bool
) -> list[UUID]:
    """With `absent_too`, anyone in the result who was marked absent is marked present."""
    seated = table.entrant_ids if absent_too else table.present_ids
    player_of = dict(Entrant.objects.filter(id__in=seated).values_list("id", "player"))
    for number, each in enumerate(results):
        if each.member.player_id not in player_of.values():
            detail = f"{each.member} is not at this table."
            raise Invalid.at("results", number, "player", detail=detail)
    players = {each.member.player_id for each in results}
    placed = [entrant for entrant in seated if player_of[entrant] in players]
    if set(placed) & set(table.absent_ids):
        table.absent_ids = [each for each in table.absent_ids if each not in placed]
        table.withdrawn_ids = [each for each in table.withdrawn_ids if each not in placed]
        table.save(update_fields=["absent_ids", "withdrawn_ids"])
    return [player_of[entrant] for entrant in placed]


def seated_in(line: Sequence[Match]) -> tuple[Seated, frozenset[UUID]]:
    """The members who sat in a match or in those that it amends, and the players of the first."""
    seats = Seat.objects.filter(match__in=[match.id for match in line]).exclude(membership=None)
    rows = list(seats.order_by("id").values_list("player", "membership", "match"))
    seated = {player: membership for player, membership, _ in rows}
    return seated, frozenset(player for player, _, match in rows if match == line[0].id)


def results_in(match: Match) -> list[SeatResult]:
    """A finished match's members and places, by seat, with their totals as reported or rolled."""
    seats = match.seats.order_by("number")
    seated = Membership.objects.filter(league=match.league_id, player__in=seats.values("player"))
    members = {member.player_id: member for member in seated.select_related("player")}
    totals = _totals_in(match)
    return [
        SeatResult(members[seat.player_id], seat.place, *totals.get(seat.number, (None, 1)))
        for seat in seats
        if seat.place and seat.player_id in members
    ]


def _totals_in(match: Match) -> dict[int, tuple[int | None, int]]:
    """By seat, with the turns that each covers."""
    log = match.events.filter(type__in=["reported", "turn_ended", "undone"])
    ended: dict[int, tuple[int, int]] = {}
    for number, type, data in log.order_by("number").values_list("number", "type", "data"):
        if type == "reported":
            turns_of = dict(enumerate(data.get("turns", ())))
            return {n: (total, turns_of.get(n, 1)) for n, total in enumerate(data["totals"])}
        if type == "undone":
            ended = {n: turn for n, turn in ended.items() if n < data["first"]}
        else:
            ended[number] = data["seat"], data["total"]
    totals, turns = Counter[int](), Counter[int]()
    for seat, total in ended.values():
        totals[seat] += total
        turns[seat] += 1
    return {s: (totals[s], n) for s, n in turns.items() if not seat_fault(totals[s], n)}


def places_in(match: Match) -> Places:
    return dict(match.seats.values_list("player", "place"))
